import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LoadedGame, Published } from '#core/game/loaded-game.ts';
import { LANGUAGE_IDS, LANGUAGES, type LanguageId } from '#core/languages.ts';
import type { Language } from '#core/text/phrasebook.ts';
import { commentTranslator } from './french.ts';
import { builtInGameIds, GAMES_FOLDER } from './load.ts';

/** A game that has no starter in that language gets one that plays any game at random. */
export async function readStarter(
  game: LoadedGame,
  writtenIn: LanguageId,
  language: Language,
): Promise<Buffer> {
  const name = `starter${LANGUAGES[writtenIn].extension}`;
  const folder = existsSync(join(game.folder, name)) ? game.folder : join(GAMES_FOLDER, 'house');
  const translate = await commentTranslator(game, language);
  return Buffer.from(translate(await readFile(join(folder, name), 'utf8')));
}

export function readEveryStarter(
  game: LoadedGame,
  language: Language,
): Promise<{ fileName: string; bytes: Buffer }[]> {
  return Promise.all(
    LANGUAGE_IDS.map(async (id) => ({
      fileName: `starter${LANGUAGES[id].extension}`,
      bytes: await readStarter(game, id, language),
    })),
  );
}

/** It has every built-in game's starters too, since a team may have begun from the wrong one. */
export async function readPublished(games: Iterable<LoadedGame>): Promise<Published> {
  const all = [...games];
  const builtIn = [...builtInGameIds(), 'house'].map((name) => join(GAMES_FOLDER, name));
  const paths = [...new Set([...builtIn, ...all.map(({ folder }) => folder)])].flatMap((folder) =>
    LANGUAGE_IDS.map((id) => join(folder, `starter${LANGUAGES[id].extension}`)),
  );
  return {
    starters: await Promise.all(paths.filter(existsSync).map((path) => readFile(path))),
    house: all.flatMap(({ house }) => Array.from(house.values(), ({ bytes }) => bytes)),
  };
}
