// Changes to a file's JavaScript that move nothing in it, so that its source map stays true.
import type { Inspected } from './module.ts';

/** These stand for `import` in `import()`, and for `import.meta`. Each is as long as what it replaces. */
export const IMPORT = '$joute';
export const IMPORT_META = '$joute_meta';

/** A stretch of code, and what goes at its start. Spaces fill the rest. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text?: string;
}

/** It also makes a comment of a first line such as `#!/usr/bin/env node`. */
export function overwrite(code: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const { start, end, text = '' } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < done) continue;
    parts.push(code.slice(done, start), text.padEnd(end - start));
    done = end;
  }
  return (parts.join('') + code.slice(done)).replace(/^#!/, '//');
}

/** A file's code without what an isolate has no answer to, and with these other edits. */
export function withoutHostSyntax(
  { code, loads, metas, innerNamings }: Inspected,
  others: readonly Edit[],
): string {
  const replaced = (start: number, text: string): Edit => ({ start, end: start + text.length, text });
  return overwrite(code, [
    ...others,
    ...loads.filter(({ kind }) => kind === 'import').map(({ start }) => replaced(start, IMPORT)),
    ...metas.map((start) => replaced(start, IMPORT_META)),
    // Naming a function each time that it is made would slow a search many times over.
    ...innerNamings.flatMap(({ callee, arguments: [, name] }) => [
      { start: callee.start, end: callee.end },
      { start: name.start - 1, end: name.end },
    ]),
  ]);
}

/** The map of code that has had lines put before it. In a map, each semicolon begins a line. */
export function shifted(map: string, lines: number): string {
  return map.replace(/"mappings": ?"/, `$&${';'.repeat(lines)}`);
}
