import { readFile } from 'node:fs/promises';
import type { EditorTypes } from '#api/games.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { builtPath } from '#core/own-file.ts';
import type { Language } from '#core/text/phrasebook.ts';
import { pythonStub } from '#games/python-stub.ts';
import { javaScriptTypes, STRATEGY_OPTIONS, strategyTypes } from '#games/types.ts';

/** The same types as in the folder that `joute init` writes. */
export async function editorTypes(game: LoadedGame, language: Language): Promise<EditorTypes> {
  const own = await strategyTypes(game, language);
  const types = {
    options: STRATEGY_OPTIONS,
    files: { ...own, ...(await javaScriptTypes()) },
    python: await pythonStub(own),
  };
  if (language === 'en') return types;
  return { ...types, messages: JSON.parse(await readFile(builtPath(`typescript.${language}.json`), 'utf8')) };
}
