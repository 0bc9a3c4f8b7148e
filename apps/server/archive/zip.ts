import { createHash } from 'node:crypto';
import { Readable, Writable } from 'node:stream';
import { PATHS } from '#core/ranking/archive.ts';

type Piece = string | Uint8Array;

export interface ZipFile {
  readonly path: string;
  readonly content: Iterable<Piece> | AsyncIterable<Piece>;
}

/**
 * Writes a zip of these files and their checksums. Little is read until the bytes before it have been taken.
 * Only a large one uses Zip64, which passes 4 GB but which some old programs cannot open.
 */
export async function writeZip(
  files: AsyncIterable<ZipFile>,
  output: Writable,
  { isLarge }: { isLarge: boolean },
): Promise<void> {
  const { ZipWriter } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const zip = new ZipWriter(Writable.toWeb(output), { zip64: isLarge, useWebWorkers: false });
  const sums: string[] = [];
  async function* hashed({ path, content }: ZipFile): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    for await (const piece of content) {
      const bytes = Buffer.from(piece);
      hash.update(bytes);
      yield bytes;
    }
    sums.push(`${hash.digest('hex')}  ${path}\n`);
  }
  const add = (file: ZipFile): Promise<unknown> =>
    zip.add(file.path, Readable.toWeb(Readable.from(hashed(file), { objectMode: false })) as ReadableStream);

  for await (const file of files) await add(file);
  await add({ path: PATHS.sums, content: [sums.join('')] });
  await zip.close();
}
