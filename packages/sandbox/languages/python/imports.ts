// Which of a project's files a Python source may need.
import { posix } from 'node:path';
import type { Source } from '../../project/source.ts';

const IMPORT =
  /(?:^|[:;])[ \t]{0,200}(?:from[ \t]+(\.*)([\p{L}\p{N}_.]*)[ \t]+)?import[ \t]*(\([^)]{0,2000}\)|[^#;\n]{1,2000})/gmu;
/** A data file is taken along if the source names it, as in `open('book.json')`. */
const DATA_FILE = /['"]([^'"\n]{1,300}\.(?:json|txt|csv))['"]/g;

export function importsOf({ fileName, text }: Source, entry: string): string[][] {
  const [top, own] = [entry, fileName].map(posix.dirname);
  const modules = new Set<string>();
  for (const [, dots, from = '', list] of text.matchAll(IMPORT)) {
    const folder = dots ? posix.join(own, '../'.repeat(dots.length - 1)) : top;
    for (const item of list.replace(/#.*/g, '').split(',')) {
      const parts = `${from}.${/[\p{L}\p{N}_.]+/u.exec(item) ?? ''}`.split('.').filter(Boolean).slice(0, 20);
      // Importing `a.b` runs `a` first.
      for (const end of parts.keys()) modules.add(posix.join(folder, ...parts.slice(0, end + 1)));
    }
  }
  return [
    ...[...modules].map((path) => [`${path}/__init__.py`, `${path}.py`]),
    ...Array.from(text.matchAll(DATA_FILE), ([, name]) => [posix.join(top, name), posix.join(own, name)]),
  ];
}
