import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { tokenizer, tokTypes } from 'acorn';
import { transform } from 'esbuild';

/** Each run of this many tokens. Runs survive moving a function, and most survive a small edit. */
const RUN = 6;

/** From this likeness up, the teacher is told. */
export const ALIKE = 0.8;

export type Fingerprint = ReadonlySet<string>;

/** What is left of a strategy without its names, layout, comments, types and logs. It is never run. */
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
    // A method's name is mostly the API's or the language's, which a copier cannot change.
    const isMethod = tokens[index - 1]?.type === tokTypes.dot && tokens[index + 1]?.type === tokTypes.parenL;
    return (type === tokTypes.name && !isMethod) || type === tokTypes._const ? '_' : code.slice(start, end);
  });
  return new Set(
    words
      .slice(0, Math.max(1, words.length - RUN + 1))
      .map((_, index) => words.slice(index, index + RUN).join(' ')),
  );
}

/** From 0 to 1: the share of their runs that both have. */
export function likeness(a: Fingerprint, b: Fingerprint): number {
  let shared = 0;
  for (const run of a) if (b.has(run)) shared++;
  return shared / (a.size + b.size - shared);
}

/** The `from` of an import is a name like any other. */
export function importsSearch(fingerprint: Fingerprint): boolean {
  return [...fingerprint].some((run) => run.includes('_ "joute/search"'));
}
