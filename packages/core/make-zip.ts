/** In a zip that Joute makes, this file names the entry, which the other names might not make plain. */
export const ENTRY_NOTE = '.joute-entry';

/** It has no dates of its own, so the same files always give the same bytes. */
export async function makeZip(files: readonly (readonly [string, Uint8Array])[]): Promise<Uint8Array> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = await import(
    '@zip.js/zip.js/lib/zip-core-native.js'
  );
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    lastModDate: new Date(2000, 0),
    extendedTimestamp: false,
  });
  for (const [path, bytes] of files) await zip.add(path, new Uint8ArrayReader(new Uint8Array(bytes)));
  return zip.close();
}
