import { crc32 } from 'node:zlib';
import type { LanguageId } from '#core/languages.ts';
import type { Project } from './project.ts';
import { wordsOfFiles } from './reading.ts';

/** Files are compared by runs of this many tokens. Moving a function or making a small edit keeps most runs. */
const TOKENS_PER_RUN = 6;

/** A larger file is known by this many of its runs: those with the lowest hashes, which are a fair sample (MinHash). */
export const MOST_RUNS = 2048;

/** It is stored, so a change to how it is made needs a migration that clears the stored ones. */
export interface Fingerprint {
  /** The hashes of its runs of tokens, lowest first. */
  readonly runs: readonly number[];
  readonly importsSearch: boolean;
  readonly language: LanguageId;
}

/** Returns the runs of tokens in all of a strategy's files, so splitting a copy hides little. It never runs the code. */
export async function fingerprintOf(project: Project, asText = false): Promise<Fingerprint> {
  const hashes = new Set<number>();
  let importsSearch = false;
  for await (const words of wordsOfFiles(project, asText)) {
    for (let index = 0; index < Math.max(1, words.length - TOKENS_PER_RUN + 1); index++)
      hashes.add(crc32(words.slice(index, index + TOKENS_PER_RUN).join(' ')));
    // `wordsOf` turns `from` into `_`, as it does any name.
    const [before, name] = asText ? ['joute', 'search'] : ['_', '"joute/search"'];
    importsSearch ||= words.some((word, index) => word === name && words[index - 1] === before);
  }
  return {
    runs: [...Uint32Array.from(hashes).sort().slice(0, MOST_RUNS)],
    importsSearch,
    language: project.language,
  };
}
