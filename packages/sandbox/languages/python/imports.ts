// Which of a project's files a Python source may need.
import { posix } from 'node:path';
import type { Source } from '../../project/source.ts';

export const SOURCE_NAME = /\.py$/i;
/** No two neighbouring parts match the same characters, so a long run of dots or spaces is read once. */
const IMPORT =
  /(?:^|[:;])[ \t]{0,200}(?:from[ \t]+([\p{L}\p{N}_.]+)[ \t]+)?import[ \t]*(\([^)]{0,2000}\)|[^#;\n]{1,2000})/gmu;
/** A data file is taken along if the source names it, as in `open('book.json')`. */
export const DATA_FILE = /['"]([^'"\n]{1,300}\.(?:json|txt|csv))['"]/g;
const MOST_PARTS = 20;
/** No file system allows a longer name. */
const LONGEST_NAME = 255;

/** One imported name: `from a.b import c` has the parts a, b and c. */
export interface Statement {
  /** Where its first part is looked for. */
  readonly folder: string;
  readonly parts: readonly string[];
}

export function* statementsIn({ fileName, text }: Source, entry: string): Generator<Statement> {
  const [top, own] = [entry, fileName].map(posix.dirname);
  for (const [, from = '', list] of text.matchAll(IMPORT)) {
    const dots = from.search(/[^.]|$/);
    const folder = dots > 0 ? posix.join(own, '../'.repeat(dots - 1)) : top;
    // A path that leaves the project finds nothing.
    if (/^\.\.(\/|$)/.test(folder)) continue;
    const first = from.split('.').filter(Boolean).slice(0, MOST_PARTS);
    if (first.some((part) => part.length > LONGEST_NAME)) continue;
    for (const item of new Set(list.replace(/#.*/g, '').split(','))) {
      const name = /[\p{L}\p{N}_.]+/u.exec(item)?.[0] ?? '';
      const parts = [...first, ...name.split('.').filter(Boolean)].slice(0, MOST_PARTS);
      if (parts.length > 0) yield { folder, parts };
    }
  }
}
