import { createHash } from 'node:crypto';
import { Zip, ZipDeflate } from 'fflate';
import { PATHS } from '#core/ranking/archive.ts';

type Piece = string | Uint8Array;

export interface ZipFile {
  readonly path: string;
  readonly content: Iterable<Piece> | AsyncIterable<Piece>;
}

/** A zip of these files and their checksums. Nothing is read until the bytes before it have been taken. */
export async function* zipWithSums(files: AsyncIterable<ZipFile>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const sums: string[] = [];
  async function* add({ path, content }: ZipFile): AsyncGenerator<Uint8Array> {
    // A low level, since this runs on the thread that serves the site.
    const entry = new ZipDeflate(path, { level: 3 });
    const hash = createHash('sha256');
    zip.add(entry);
    for await (const piece of content) {
      const bytes = Buffer.from(piece);
      hash.update(bytes);
      entry.push(bytes);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
    sums.push(`${hash.digest('hex')}  ${path}\n`);
  }

  for await (const file of files) yield* add(file);
  yield* add({ path: PATHS.sums, content: [sums.join('')] });
  zip.end();
  yield* ready;
}
