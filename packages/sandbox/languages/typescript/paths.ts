// Which file a relative import means.
import { posix } from 'node:path';
import type { Source } from '../../project/source.ts';
import { isBinaryName } from '../../provided.ts';

export const SOURCE_NAME = /\.[cm]?[jt]s$/i;
export const RELATIVE = /^\.\.?(\/|$)/;
/** The folder that `joute init` makes has Joute's modules as files, so an editor may import them by path. */
export const OWN_MODULE_BY_PATH = /^(?:\.\.?\/)+(joute\/[a-z0-9-]+)(\.[jt]s)?$/;

const ENDINGS = ['.ts', '.js', '.json', '/index.ts', '/index.js', '.d.ts'];
/** It may also find what only looks like an import, which does no harm. */
const IMPORT = /^[ \t]*\/\/.*|\b(?:from|import|require ?\()\s*['"](\.[^'"\n]{0,300})['"]/gm;

/** The paths that an import may mean, the likeliest first. TypeScript lets `a.js` stand for `a.ts`. */
export function candidatesFor(importer: string, specifier: string): string[] {
  const path = posix.join(posix.dirname(importer), specifier);
  if (SOURCE_NAME.test(path)) return [path.replace(/js$/, 'ts'), path, path.replace(/\.js$/, '.d.ts')];
  if (path.endsWith('.json')) return [path];
  return [...ENDINGS.map((ending) => posix.normalize(path + ending)), ...(isBinaryName(path) ? [path] : [])];
}

export function* importsOf({ fileName, text }: Source): Generator<string[]> {
  for (const specifier of new Set(Array.from(text.matchAll(IMPORT), ([, found = '']) => found)))
    if (RELATIVE.test(specifier) && !OWN_MODULE_BY_PATH.test(specifier))
      yield candidatesFor(fileName, specifier);
}
