// The French of what games say and of the code that teams read. Each game brings its own, if it has any.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { Language, Phrases } from '#core/text/phrasebook.ts';
import { withSnakeCase } from '#core/text/text.ts';
import { sourceFolders } from './evaluate.ts';
import { builtInGameIds, GAMES_FOLDER } from './load.ts';

/** A comment that has its line to itself, up to its words. They may follow an example and a gap. */
const COMMENT = /^( *(?:\/\/|#|\/?\*\*?) (?:.* {2})?)(\S.*?)(?=(?: \*\/)?$)/gm;

async function readPhrases(folders: readonly string[], name: string): Promise<Phrases> {
  const files = folders.map((folder) => join(folder, name)).filter(existsSync);
  const texts = await Promise.all(files.map((file) => readFile(file, 'utf8')));
  return Object.assign({}, ...texts.map((text) => JSON.parse(text)));
}

/** A game that is made from another has that game's words too. No other game's are given, since it may be a secret. */
export function gamePhrases(games: Iterable<LoadedGame>): Promise<Phrases> {
  return readPhrases(
    [...games].flatMap(({ folder }) => sourceFolders(folder)),
    'fr.json',
  );
}

/** Translates a source's comments line by line, so that its code has only one copy. */
export async function commentTranslator(
  { folder }: LoadedGame,
  language: Language,
): Promise<(source: string) => string> {
  if (language === 'en') return (source) => source;
  // A game may be made from a built-in one, and then has that game's comments too.
  const folders = [GAMES_FOLDER, ...builtInGameIds().map((id) => join(GAMES_FOLDER, id)), folder];
  const phrases = Object.entries(await readPhrases(folders, 'comments.fr.json'));
  // Python's comments are the same, with the names in snake case.
  const inPython = phrases.map(
    ([english, french]) => [withSnakeCase(english), withSnakeCase(french)] as const,
  );
  const french = new Map([...inPython, ...phrases]);
  return (source) => source.replace(COMMENT, (_, lead, words) => lead + (french.get(words) ?? words));
}
