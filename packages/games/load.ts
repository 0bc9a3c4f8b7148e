import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { InputError } from '#core/errors.ts';
import type { Artist, Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { isPlainGame, makeMatchSettings } from '#core/match/settings.ts';
import { ownFile } from '#core/own-file.ts';
import { readHouseStrategy } from './bundle.ts';
import { evaluate, explainError } from './evaluate.ts';

export const GAMES_FOLDER = ownFile('packages/games');

/** Joute's own house strategies. A plain game gets all but `montecarlo`. */
const COMMON_HOUSE: Game['house'] = Object.fromEntries(
  ['random', 'lucid', 'minimax', 'montecarlo'].map((name) => [
    name,
    { file: join(GAMES_FOLDER, 'house', `${name}.ts`), kit: 'source' },
  ]),
);

const FILES = ['game.ts', 'picture.ts', 'api.ts', 'starter.ts', 'rules.md'];

export function builtInGameIds(): string[] {
  return readdirSync(GAMES_FOLDER).filter((name) => existsSync(join(GAMES_FOLDER, name, 'game.ts')));
}

/** The operator's own games, from the environment. */
function ownFolders(): string[] {
  return (process.env.JOUTE_GAMES ?? '').split(delimiter).filter(Boolean);
}

/** Loads a game by its id. An id is never used as a path, so a record or players.txt cannot run a folder's code. */
export async function loadGame(id: string): Promise<LoadedGame> {
  if (builtInGameIds().includes(id)) return loadFolder(join(GAMES_FOLDER, id));
  const own = await Promise.all(ownFolders().map(loadOwnGame));
  const wanted = own.find(({ game }) => game.id === id);
  if (wanted !== undefined) return wanted;
  const ids = [...builtInGameIds(), ...own.map(({ game }) => game.id)];
  throw new InputError(
    `There is no game "${id}". The games are ${ids.join(', ')}. Give any other as --game PATH.`,
  );
}

/** Every game that a platform offers, by id. `folders` add to the environment's. */
export async function loadGames(folders: readonly string[] = []): Promise<Map<string, LoadedGame>> {
  const own = new Set([...ownFolders(), ...folders].map((folder) => resolve(folder)));
  const games = new Map<string, LoadedGame>();
  for (const loaded of await Promise.all([...builtInGameIds().map(loadGame), ...[...own].map(loadOwnGame)])) {
    const twin = games.get(loaded.game.id);
    if (twin)
      throw new InputError(
        `The games in ${twin.folder} and ${loaded.folder} both have the id "${loaded.game.id}".`,
      );
    games.set(loaded.game.id, loaded);
  }
  return games;
}

/** Loads an organizer's own game. Its code is trusted, but unlike a built-in game's, its exports are validated. */
export async function loadOwnGame(path: string): Promise<LoadedGame> {
  const folder = resolve(path);
  try {
    const missing = FILES.filter((file) => !existsSync(join(folder, file)));
    if (missing.length > 0)
      throw new Error(existsSync(folder) ? `it has no ${missing.join(', ')}` : 'there is no such folder');
    // The validator is imported only here, because the built-in games do not need it.
    return await loadFolder(folder, (await import('./shape.ts')).checkShape);
  } catch (error) {
    throw new InputError(`Cannot load the game in ${folder}: ${explainError(error)}`);
  }
}

async function loadFolder(folder: string, check?: (game: Game, artist: Artist) => void): Promise<LoadedGame> {
  const [{ value: game, script }, { value: artist, script: pictureScript }] = await Promise.all([
    evaluate<Game>(folder, 'game.ts'),
    evaluate<Artist>(folder, 'picture.ts'),
  ]);
  check?.(game, artist);

  const house = new Map();
  const { montecarlo: _, ...forPlain } = COMMON_HOUSE;
  const common = isPlainGame(game, makeMatchSettings(game)) ? forPlain : COMMON_HOUSE;
  for (const [name, { file, kit }] of Object.entries({ ...common, ...game.house })) {
    house.set(name, { fileName: `${name}.ts`, bytes: await readHouseStrategy(resolve(folder, file)), kit });
  }
  for (const role of ['checkOpponent', 'sparringOpponent'] as const) {
    const name = game[role];
    if (name !== undefined && house.get(name)?.kit !== 'source')
      throw new Error(`${role} must name a house strategy whose kit is 'source', and "${name}" is none`);
  }
  return { game, artist, folder, script, pictureScript, house };
}
