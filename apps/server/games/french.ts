// The French of what games say and of the code that teams read. Each game brings its own, if it has any.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { Language, Phrases } from '#core/text/phrasebook.ts';
import { GAMES_FOLDER } from '#games/load.ts';

/** A comment that has its line to itself, up to its words. They may follow an example and a gap. */
const COMMENT = /^( *(?:\/\/|\/?\*\*?) (?:.* {2})?)(\S.*?)(?=(?: \*\/)?$)/gm;

async function readPhrases(folders: readonly string[], name: string): Promise<Phrases> {
  const files = folders.map((folder) => join(folder, name)).filter(existsSync);
  const texts = await Promise.all(files.map((file) => readFile(file, 'utf8')));
  return Object.assign({}, ...texts.map((text) => JSON.parse(text)));
}

const foldersOf = (games: Iterable<LoadedGame>): string[] => [...games].map(({ folder }) => folder);

export function gamePhrases(games: Iterable<LoadedGame>): Promise<Phrases> {
  return readPhrases(foldersOf(games), 'fr.json');
}

/** Translates a source's comments line by line, so that its code has only one copy. */
export async function commentTranslator(
  games: Iterable<LoadedGame>,
  language: Language,
): Promise<(source: string) => string> {
  if (language === 'en') return (source) => source;
  const french = new Map(
    Object.entries(await readPhrases([GAMES_FOLDER, ...foldersOf(games)], 'comments.fr.json')),
  );
  return (source) => source.replace(COMMENT, (_, lead, words) => lead + (french.get(words) ?? words));
}
