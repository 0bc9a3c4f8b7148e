// The files that a path may mean.
import { posix } from 'node:path';
import { isBinaryName } from '../../provided.ts';

export const SOURCE_NAME = /\.[cm]?[jt]s$/i;
export const RELATIVE = /^\.\.?([/\\]|$)/;
export const OWN_MODULE = /^joute(\/[a-z0-9-]+)?$/;
/** The folder that `joute init` makes has Joute's modules as files, so an editor may import them by path. */
export const OWN_MODULE_BY_PATH = /^(?:\.\.?\/)+(joute\/[a-z0-9-]+)(\.[jt]s)?$/;
/** Such a path is never a file, even if there is one of that name beside the folder. */
const FOLDER = /(^|\/)\.{0,2}$/;

/** An entry with no known extension is taken for TypeScript. */
export const isJavaScript = (path: string): boolean => /\.[cm]?js$/i.test(path);
export const isDeclaration = (path: string): boolean => /\.d\.[cm]?ts$/i.test(path);
export const isJson = (path: string): boolean => /\.json$/i.test(path);

/** Where a path leads from a folder. It ends with a slash if it can only mean a folder. */
export function pathFrom(folder: string, path: string): string {
  const slashed = path.replaceAll('\\', '/');
  return posix.join(folder, slashed, FOLDER.test(slashed) ? '/' : '');
}

/** The folders that hold a file, the nearest first. The last is the project's own, `.`. */
export function* foldersAbove(path: string): Generator<string> {
  for (let folder = path; folder !== posix.dirname(folder); ) {
    folder = posix.dirname(folder);
    yield folder;
  }
}

/**
 * The files that a path may mean, the likeliest first. TypeScript lets `a.js` stand for `a.ts`.
 * `main` is where the package.json of a folder of that name points.
 */
export function spellingsOf(path: string, prefersJavaScript = false, main?: string): string[] {
  const inOrder = (typed: string, plain: string): string[] =>
    prefersJavaScript ? [plain, typed] : [typed, plain];
  const completed = (stem: string): string[] => [...inOrder(`${stem}.ts`, `${stem}.js`), `${stem}.json`];
  const inside = [
    ...(main === undefined ? [] : spellingsOf(main, prefersJavaScript)),
    ...completed(posix.join(path, 'index')),
  ];
  const insideTypes = posix.join(path, 'index.d.ts');
  if (path.endsWith('/')) return [...inside, insideTypes];
  const named = isJavaScript(path)
    ? [...inOrder(path.replace(/js$/i, 'ts'), path), path.replace(/\.([cm]?)js$/i, '.d.$1ts')]
    : [path].filter((name) => SOURCE_NAME.test(name) || isJson(name));
  const binary = isBinaryName(path) ? [path] : [];
  return [...named, ...completed(path), ...inside, ...binary, `${path}.d.ts`, insideTypes];
}
