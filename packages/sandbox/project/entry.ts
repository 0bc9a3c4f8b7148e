// Which of a zip's or a folder's files plays.

import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import type { Published } from '#core/game/loaded-game.ts';
import { LANGUAGES, languageOf } from '#core/languages.ts';
import { listed } from './names.ts';
import { isPublished, isStarter } from './published.ts';
import { definesEntry } from './reading.ts';

const ENTRY_NAME = /^IA[ _-]?Team[ _-]?(\d+|XX)\.\w+$/i;
/** A strategy may give its function in a way that `definesEntry` does not know, as in `export { best as decidePlay }`. */
const MAY_PLAY = /\b(decide_?play|export default)\b/i;
const IMPORTED = /\b(?:from|import|require)[ ('"./]{1,20}([\w-]+)/g;

const stemOf = (path: string): string => posix.parse(path).name;

export interface Choice {
  readonly entry: string;
  readonly warnings: readonly string[];
}

/** `name` is the zip's or the folder's, and `paths` are those of its sources. */
export async function chooseEntry(
  name: string,
  paths: readonly string[],
  bytesOf: (path: string) => Promise<Uint8Array>,
  published: Published,
): Promise<Choice> {
  async function where(
    among: readonly string[],
    test: (bytes: Uint8Array, path: string) => boolean,
  ): Promise<string[]> {
    const found: string[] = [];
    for (const path of among) if (test(await bytesOf(path), path)) found.push(path);
    return found;
  }
  const isNamed = (path: string): boolean => ENTRY_NAME.test(posix.basename(path));
  // A compiler's output often lies beside its source.
  const stems = new Set(paths.filter((path) => path.endsWith('.ts')).map(stemOf));
  const isOutput = (path: string): boolean => path.endsWith('.js') && stems.has(stemOf(path));
  const sources = paths.filter((path) => !isOutput(path));
  const named = sources.filter(isNamed);

  const ownNamed = await where(named, (bytes) => !isStarter(bytes, published));
  if (ownNamed.length > 0) return { entry: onlyOne(name, ownNamed), warnings: [] };

  const defining = await where(sources, (bytes, path) => definesEntry(path, bytes));
  const own = await where(defining, (bytes) => !isPublished(bytes, published));
  const starters = await where(defining, (bytes) => isStarter(bytes, published));
  // Beside a starter, a JavaScript file of the same name may be the team's own work.
  const twins = paths.filter((path) => isOutput(path) && starters.map(stemOf).includes(stemOf(path)));
  const tiers = [
    own,
    await where(twins, (bytes, path) => definesEntry(path, bytes)),
    named,
    starters,
    defining,
  ];
  const candidates = tiers.find(({ length }) => length > 0);
  const { entryFunction } = LANGUAGES[languageOf(candidates?.[0] ?? sources[0] ?? '')];
  if (candidates === undefined) throw new InputError(`${name} has no file with a function ${entryFunction}.`);

  const entry = onlyOne(name, candidates);
  if (!starters.includes(entry)) return { entry, warnings: [] };
  const others = sources.filter((path) => !defining.includes(path));
  const displaced = await where(others, (bytes) => {
    const text = legacyHookDecode(bytes);
    const importsStarter = [...text.matchAll(IMPORTED)].some(([, stem]) => stem === stemOf(entry));
    return MAY_PLAY.test(text) && !importsStarter;
  });
  if (displaced.length > 0)
    throw new InputError(
      `${entry} is the untouched starter, and would play in place of ${listed(displaced)}. Delete it, and give your own file a name like IATeam01${LANGUAGES[languageOf(displaced[0])].extension}.`,
    );
  const warning = `${entry} plays, and it is the untouched starter: no other file has a function ${entryFunction}. To make your own file play, give it the starter's name.`;
  return { entry, warnings: others.length > 0 ? [warning] : [] };
}

/** For a zip whose entry is not plain, and that its team wants to mend. It never plays. */
export const guessEntry: typeof chooseEntry = async (name, paths, bytesOf, published) => {
  for (const path of paths) if (definesEntry(path, await bytesOf(path))) return { entry: path, warnings: [] };
  const entry = paths.find((path) => ENTRY_NAME.test(posix.basename(path))) ?? paths[0];
  return entry === undefined ? chooseEntry(name, paths, bytesOf, published) : { entry, warnings: [] };
};

function onlyOne(name: string, candidates: readonly string[]): string {
  if (candidates.length === 1) return candidates[0];
  const { extension } = LANGUAGES[languageOf(candidates[0])];
  throw new InputError(
    `${name} has several files that could play: ${listed(candidates)}. Give one of them, and no other, a name like IATeam01${extension}.`,
  );
}
