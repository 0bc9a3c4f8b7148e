import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { EditorTypes } from '#api/games.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { builtPath } from '#core/own-file.ts';
import type { Language } from '#core/text/phrasebook.ts';
import { commonTypes, gameTypes, javaScriptTypes, STRATEGY_OPTIONS } from '#games/types.ts';
import { commentTranslator } from './french.ts';

/** The same types as in the folder that `joute init` writes. */
export async function editorTypes(
  { game, folder }: LoadedGame,
  games: Iterable<LoadedGame>,
  language: Language,
): Promise<EditorTypes> {
  const files = { ...(await commonTypes()), ...(await gameTypes(game.id, folder)) };
  const translate = await commentTranslator(games, language);
  for (const [name, source] of Object.entries(files)) files[name] = translate(source);
  Object.assign(files, await javaScriptTypes());
  if (language === 'en') return { options: STRATEGY_OPTIONS, files };
  const messages = await readFile(builtPath(`typescript.${language}.json`), 'utf8');
  return { options: STRATEGY_OPTIONS, files, messages: JSON.parse(messages) };
}

export async function readStarter(
  { folder }: LoadedGame,
  games: Iterable<LoadedGame>,
  language: Language,
): Promise<Buffer> {
  const translate = await commentTranslator(games, language);
  return Buffer.from(translate(await readFile(join(folder, 'starter.ts'), 'utf8')));
}
