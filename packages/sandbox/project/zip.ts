import { setImmediate } from 'node:timers/promises';

export interface ZipEntry {
  /** With `/` between its parts. It is only ever shown, so it may hold anything. */
  readonly path: string;
  /** As the zip declares it. Reading fails as soon as the content is longer. */
  readonly size: number;
  readonly isEncrypted: boolean;
  /** Throws if the content is damaged. */
  read(): Promise<Uint8Array>;
}

/** The site goes on answering while a zip of many entries is listed. */
const ENTRIES_AT_ONCE = 100;

/** Lists the files of a zip. Throws if it is not one. */
export async function* zipEntries(bytes: Uint8Array): AsyncGenerator<ZipEntry> {
  // It is loaded only now, since most servers never open a zip.
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const zip = new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), {
    useWebWorkers: false,
    checkCrc32: true,
  });
  let count = 0;
  for await (const entry of zip.getEntriesGenerator({ filenameValidation: 'tolerant' })) {
    if (++count % ENTRIES_AT_ONCE === 0) await setImmediate();
    // Windows PowerShell writes backslashes.
    const path = entry.filename.replaceAll('\\', '/');
    if (entry.directory || path.endsWith('/')) continue;
    yield {
      path,
      size: entry.uncompressedSize,
      isEncrypted: entry.encrypted,
      read: async () => new Uint8Array(await entry.arrayBuffer()),
    };
  }
}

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
