import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LANGUAGE_IDS, LANGUAGES, type LanguageId } from '#core/languages.ts';
import type { Language } from '#core/text/phrasebook.ts';
import { commentTranslator } from './french.ts';
import { GAMES_FOLDER } from './load.ts';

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
