import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';
import { InputError } from '#core/errors.ts';
import type { Artist, Game } from '#core/game.ts';
import type { LoadedGame } from '#core/loaded-game.ts';
import { bundle } from './bundle.ts';

const GAMES_FOLDER = fileURLToPath(new URL('packages/games', import.meta.resolve('joute/package.json')));

export const FOR_EVERY_GAME: Game['house'] = Object.fromEntries(
  ['random', 'lucid', 'minimax'].map((name) => [
    name,
    { file: join(GAMES_FOLDER, 'house', `${name}.ts`), kit: 'source' },
  ]),
);

export async function builtInGameIds(): Promise<string[]> {
  const names = await readdir(GAMES_FOLDER);
  return names.filter((name) => existsSync(join(GAMES_FOLDER, name, 'game.ts')));
}

export async function loadGame(id: string): Promise<LoadedGame> {
  const ids = await builtInGameIds();
  if (!ids.includes(id)) throw new InputError(`There is no game "${id}". The games are ${ids.join(', ')}.`);
  return loadFolder(join(GAMES_FOLDER, id));
}

/** Every game that a platform offers, by id. */
export async function loadGames(): Promise<Map<string, LoadedGame>> {
  const games = await Promise.all((await builtInGameIds()).map(loadGame));
  return new Map(games.map((loaded) => [loaded.game.id, loaded]));
}

async function loadFolder(folder: string): Promise<LoadedGame> {
  const [script, picture] = await Promise.all([
    bundle(folder, 'game.ts', 'script'),
    bundle(folder, 'picture.ts', 'script'),
  ]);
  const game: Game = runInThisContext(script, { filename: `${basename(folder)}/game.js` });
  const artist: Artist = runInThisContext(picture, { filename: `${basename(folder)}/picture.js` });

  const house = new Map();
  for (const [name, { file, kit }] of Object.entries({ ...FOR_EVERY_GAME, ...game.house })) {
    house.set(name, { fileName: `${name}.ts`, bytes: await readFile(resolve(folder, file)), kit });
  }
  return { game, artist, folder, script, house };
}
