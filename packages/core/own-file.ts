/** Finds a file from the root of Joute's package. A path relative to a source file would break once bundled. */
export function ownFile(path: string): URL {
  return new URL(path, import.meta.resolve('joute/package.json'));
}

/**
 * Where a file is in the build that this process runs, whatever has been built since. A bundle lies
 * one folder deep in its build. Tests and `npm run dev` run the source, and name theirs in JOUTE_BUILD.
 */
export function builtPath(path: string): URL {
  if (!import.meta.url.endsWith('.ts')) return new URL(`../${path}`, import.meta.url);
  const build = process.env.JOUTE_BUILD;
  if (build === undefined) throw new Error('JOUTE_BUILD must hold the file URL of a folder in dist/.');
  return new URL(`${build}/${path}`);
}
