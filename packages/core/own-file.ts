/** Where one of Joute's own files is. A path relative to a source would not survive bundling. */
export function ownFile(path: string): URL {
  return new URL(path, import.meta.resolve('joute/package.json'));
}
