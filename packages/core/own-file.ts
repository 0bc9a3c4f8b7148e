// biome-ignore lint/correctness/noNodejsModules: no browser or isolate has Joute's files, so none imports this
import { fileURLToPath } from 'node:url';

/** Finds a file from the root of Joute's package. A path relative to a source file would break once bundled. */
export function ownFile(path: string): string {
  return fileURLToPath(new URL(path, import.meta.resolve('joute/package.json')));
}

/**
 * Where a file is in the build that this process runs, whatever has been built since. A bundle lies
 * one folder deep in its build. Tests and `npm run dev` run the source, and name theirs in JOUTE_BUILD.
 */
export function builtPath(path: string): string {
  if (!import.meta.url.endsWith('.ts')) return fileURLToPath(new URL(`../${path}`, import.meta.url));
  const build = process.env.JOUTE_BUILD;
  if (build === undefined) throw new Error('JOUTE_BUILD must hold the file URL of a folder in dist/.');
  return fileURLToPath(`${build}/${path}`);
}
