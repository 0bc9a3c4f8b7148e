import { readFile } from 'node:fs/promises';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { ownFile } from '#core/own-file.ts';
import { commentTranslator } from '#games/french.ts';
import { language } from '../../language.ts';

/** A file of the folder `template`, for this game, with its comments in the person's language. */
export async function readTemplate(loaded: LoadedGame, name: string): Promise<string> {
  const translate = await commentTranslator(loaded, language());
  const text = await readFile(ownFile(`apps/cli/kit/init/template/${name}`), 'utf8');
  return translate(text).replace('joute/walle', `joute/${loaded.game.id}`);
}
