import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import type { LanguageId } from '#core/languages.ts';
import { TOKENS_AT_ONCE } from '#sandbox/project/project.ts';
import { wordsOfFiles } from '#sandbox/project/reading.ts';
import { openProject } from '#sandbox/project/upload.ts';

/** Files are compared by runs of this many tokens. Moving a function or making a small edit keeps most runs. */
const TOKENS_PER_RUN = 6;

/** An entry is flagged to the organizer when its likeness is at least this. */
export const ALIKE = 0.8;

/** A larger file is known by this many of its runs: those with the lowest hashes, which are a fair sample (MinHash). */
const MOST_RUNS = 2048;

export interface Fingerprint {
  /** The hashes of its runs of tokens, lowest first. */
  readonly runs: Uint32Array;
  readonly importsSearch: boolean;
  readonly language: LanguageId;
}

/** Returns the runs of tokens in all of a strategy's files, so splitting a copy hides little. It never runs the code. */
export async function fingerprintOf(file: StrategyFile): Promise<Fingerprint> {
  const project = await openProject(file);
  const hashes = new Set<number>();
  let importsSearch = false;
  for await (const words of wordsOfFiles(project)) {
    for (let index = 0; index < Math.max(1, words.length - TOKENS_PER_RUN + 1); index++) {
      hashes.add(crc32(words.slice(index, index + TOKENS_PER_RUN).join(' ')));
      if (index % TOKENS_AT_ONCE === 0) await setImmediate();
    }
    // `wordsOf` turns `from` into `_`, as it does any name.
    importsSearch ||= words.some((word, index) => word === '"joute/search"' && words[index - 1] === '_');
  }
  return {
    runs: Uint32Array.from(hashes).sort().slice(0, MOST_RUNS),
    importsSearch,
    language: project.language,
  };
}

/** Returns the share of all their runs that both files have, from 0 to 1. */
export function likeness({ runs: a }: Fingerprint, { runs: b }: Fingerprint): number {
  // Past the end of a sample, it is not known which runs that file has.
  const last = Math.min(a[MOST_RUNS - 1] ?? Infinity, b[MOST_RUNS - 1] ?? Infinity);
  let [inA, inB, shared] = [0, 0, 0];
  while (inA < a.length && inB < b.length) {
    const own = a[inA];
    const other = b[inB];
    if (own <= other) inA++;
    if (own >= other) inB++;
    if (own === other) shared++;
  }
  while (a[inA] <= last) inA++;
  while (b[inB] <= last) inB++;
  return shared / (inA + inB - shared);
}
