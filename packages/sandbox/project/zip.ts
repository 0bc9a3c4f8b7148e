import type { Entry, FileEntry } from '@zip.js/zip.js';

export interface ZipEntry {
  /** With `/` between its parts. It is only ever shown, so it may hold anything. */
  readonly path: string;
  /** As the zip declares it. Reading fails as soon as the content is longer. */
  readonly size: number;
  readonly isEncrypted: boolean;
  /** Throws if the content is damaged. */
  read(): Promise<Uint8Array>;
}

/** Entries may share their packed bytes, so reading them all could be far more work than the zip's size suggests. */
const REREAD_BYTES = 32 * 2 ** 20;

/** Windows PowerShell writes backslashes. */
export const pathInZip = (entry: Entry): string => entry.filename.replaceAll('\\', '/');

export const isFileInZip = (entry: Entry): entry is FileEntry =>
  !entry.directory && !pathInZip(entry).endsWith('/');

/** Lists the files of a zip. Throws if it is not one. `onEntry` is called for its folders too, and may throw to stop. */
export async function* zipEntries(bytes: Uint8Array, onEntry: () => void): AsyncGenerator<ZipEntry> {
  // It is loaded only now, since most strategies are one file.
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const zip = new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), {
    useWebWorkers: false,
    checkCrc32: true,
  });
  let unread = 2 * bytes.length + REREAD_BYTES;
  for await (const entry of zip.getEntriesGenerator({ filenameValidation: 'tolerant' })) {
    onEntry();
    if (!isFileInZip(entry)) continue;
    yield {
      path: pathInZip(entry),
      size: entry.uncompressedSize,
      isEncrypted: entry.encrypted,
      async read() {
        unread -= Math.min(entry.compressedSize, bytes.length);
        if (unread < 0) throw new Error('its files overlap');
        return new Uint8Array(await entry.arrayBuffer());
      },
    };
  }
}
