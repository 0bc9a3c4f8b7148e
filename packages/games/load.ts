import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';
import { build } from 'esbuild';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game.ts';
import type { LoadedGame, StrategyFile } from '#core/loaded-game.ts';

const GAMES_FOLDER = dirname(fileURLToPath(import.meta.resolve('#games/load.ts')));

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
  const { outputFiles } = await build({
    entryPoints: [join(folder, 'game.ts')],
    bundle: true,
    write: false,
    format: 'iife',
    globalName: 'exported',
    // Wrapped, so that a strategy finds no global of ours.
    banner: { js: '(() => { "use strict";' },
    footer: { js: 'return exported.default; })()' },
    logLevel: 'silent',
  });
  const script = outputFiles[0].text;
  const game: Game = runInThisContext(script, { filename: `${basename(folder)}/game.js` });

  const house = new Map<string, StrategyFile>();
  for (const [name, path] of Object.entries(game.house)) {
    house.set(name, { fileName: `${name}.ts`, bytes: await readFile(join(folder, path)) });
  }
  return { game, folder, script, house };
}
