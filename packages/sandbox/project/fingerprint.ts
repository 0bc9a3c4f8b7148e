import { crc32 } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type LanguageId, usesWebAssembly } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { Project } from './project.ts';
import { isBinary } from './reading.ts';

/** Files are compared by runs of this many tokens. Moving a function or making a small edit keeps most runs. */
const TOKENS_PER_RUN = 6;

/** A larger file is known by this many of its runs: those with the lowest hashes, which are a fair sample (MinHash). */
export const MOST_RUNS = 2048;

/** A binary file has no tokens. It is known by some samples, so that it cannot outweigh the code. */
const RUNS_PER_BINARY = 256;
const BYTES_PER_RUN = 64;
/** Of a file of data, only this much is read. */
const DATA_LENGTH = 2 ** 20;

/** It is stored, so a change to how it is made needs a migration that clears the stored ones. */
export interface Fingerprint {
  /** The hashes of its runs of tokens, lowest first. */
  readonly runs: readonly number[];
  readonly importsSearch: boolean;
  readonly language: LanguageId;
  readonly usesWebAssembly?: true;
}

/**
 * Returns the runs of tokens in all of a strategy's files, so splitting a copy hides little. It never runs the code.
 * With `asText`, a file's plain words stand for its tokens.
 */
export async function fingerprintOf(
  { language, entry, files }: Project,
  asText = false,
): Promise<Fingerprint> {
  const { sourceName, wordsOf } = STRATEGY_LANGUAGES[language];
  const hashes = new Set<number>();
  let importsSearch = false;
  for (const [path, bytes] of files) {
    if (isBinary(bytes)) {
      for (let at = 0; at < bytes.length; at += Math.max(BYTES_PER_RUN, bytes.length / RUNS_PER_BINARY))
        hashes.add(crc32(bytes.subarray(at, at + BYTES_PER_RUN)));
      continue;
    }
    const text = legacyHookDecode(bytes);
    const asData = (): string[] => text.slice(0, DATA_LENGTH).match(/[\p{L}\p{N}_]+/gu) ?? [];
    const isCode = !asText && (path === entry || sourceName.test(path));
    // A file that gives only types is never compiled, and so may not be valid code.
    const words = isCode ? await wordsOf(text).catch(asData) : asData();
    for (let index = 0; index < Math.max(1, words.length - TOKENS_PER_RUN + 1); index++)
      hashes.add(crc32(words.slice(index, index + TOKENS_PER_RUN).join(' ')));
    // `wordsOf` turns `from` into `_`, as it does any name.
    const [before, name] = asText ? ['joute', 'search'] : ['_', '"joute/search"'];
    importsSearch ||= words.some((word, index) => word === name && [before, '('].includes(words[index - 1]));
  }
  return {
    runs: [...Uint32Array.from(hashes).sort().slice(0, MOST_RUNS)],
    importsSearch,
    language,
    ...(usesWebAssembly({ language, files }) && { usesWebAssembly: true }),
  };
}
