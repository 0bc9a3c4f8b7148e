import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { tokenizer, tokTypes } from 'acorn';
import { transform } from 'esbuild';

/** Files are compared by runs of this many tokens. Moving a function or making a small edit keeps most runs. */
const TOKENS_PER_RUN = 6;

/** An entry is flagged to the organizer when its likeness is at least this. */
export const ALIKE = 0.8;

export type Fingerprint = ReadonlySet<string>;

/** Returns a strategy's runs of tokens, without names, layout, comments, types or logs. It never runs the code. */
export async function fingerprintOf(bytes: Uint8Array): Promise<Fingerprint> {
  // Minifying gives one spelling to what can be written in several ways.
  const { code } = await transform(legacyHookDecode(bytes), {
    loader: 'ts',
    minify: true,
    drop: ['console'],
    legalComments: 'none',
    logLevel: 'silent',
  });
  const tokens = [...tokenizer(code, { ecmaVersion: 'latest', sourceType: 'module' })];
  const words = tokens.map(({ type, start, end }, index) => {
    // Method names are kept, because most belong to the API or the language, and a copier cannot change them.
    const isMethod = tokens[index - 1]?.type === tokTypes.dot && tokens[index + 1]?.type === tokTypes.parenL;
    return (type === tokTypes.name && !isMethod) || type === tokTypes._const ? '_' : code.slice(start, end);
  });
  return new Set(
    words
      .slice(0, Math.max(1, words.length - TOKENS_PER_RUN + 1))
      .map((_, index) => words.slice(index, index + TOKENS_PER_RUN).join(' ')),
  );
}

/** Returns the share of all their runs that both files have, from 0 to 1. */
export function likeness(a: Fingerprint, b: Fingerprint): number {
  let shared = 0;
  for (const run of a) if (b.has(run)) shared++;
  return shared / (a.size + b.size - shared);
}

/** Looks for `from "joute/search"`. The fingerprint has `_` in place of `from`, as it does for any name. */
export function importsSearch(fingerprint: Fingerprint): boolean {
  return [...fingerprint].some((run) => run.includes('_ "joute/search"'));
}
