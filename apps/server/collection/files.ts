// Reads the files that an organizer collects: from uploads, from zips, or from the server's folder.

import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { isZipName } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { isPathWithin, STATED } from '#sandbox/project/bounds.ts';
import { isClutter } from '#sandbox/project/clutter.ts';
import { isOtherArchiveName, otherArchiveKind, refuseOtherArchive } from '#sandbox/project/other-archives.ts';
import { type ZipEntry, zipEntries } from '#sandbox/project/zip.ts';
import { HttpError, httpError } from '../http/errors.ts';
import { withoutSignature } from './file-names.ts';

export interface CollectedFile {
  /** It begins with the name of the uploaded zip, if the file was in one. */
  readonly path: string;
  /** Its bytes, or why they were not read. */
  readonly content: Uint8Array | 'too-large' | 'damaged' | 'encrypted' | 'not-zip';
}

const NAME_SHOWN = 100;

/** Reads the files in submissions/. It skips subfolders, so the samples in examples/ are never collected. */
export async function readFolder(largest: number): Promise<CollectedFile[]> {
  const folder = resolve('submissions');
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
    throw httpError(400, 'invalid-request.folder', { folder, cause: messageOf(error) });
  });
  const unpacker = new Unpacker(largest);
  for (const { name } of entries.filter((entry) => entry.isFile())) {
    const path = join(folder, name);
    const { size } = await stat(path);
    await unpacker.add({ path: name, size, isEncrypted: false, read: () => readFile(path) });
  }
  return unpacker.files;
}

/** Returns the uploaded files, with each zip replaced by the files inside it. */
export async function unpack(uploads: readonly StrategyFile[], largest: number): Promise<CollectedFile[]> {
  const unpacker = new Unpacker(largest);
  for (const { fileName, bytes } of uploads) {
    if (!isZipName(fileName)) {
      await unpacker.add({ path: fileName, size: bytes.length, isEncrypted: false, read: async () => bytes });
      continue;
    }
    await unpacker.open(bytes, fileName, 1).catch((error) => {
      if (error instanceof HttpError) throw error;
      refuseOtherArchive({ fileName, bytes });
      throw httpError(400, 'invalid-request.zip', { file: fileName, cause: messageOf(error) });
    });
  }
  return unpacker.files;
}

type Counted = 'entries' | 'files' | 'bytes' | 'zipBytes';

/** Gathers the files of one collection, within its limits. */
class Unpacker {
  readonly files: CollectedFile[] = [];
  readonly #left: Record<Counted, number> = {
    entries: LIMITS.collectionEntries,
    files: LIMITS.collectionFiles,
    bytes: LIMITS.collectionBytes,
    zipBytes: LIMITS.innerZipBytes,
  };

  readonly #largest: number;

  /** A file of more than `largest` bytes is only listed. */
  constructor(largest: number) {
    this.#largest = largest;
  }

  async open(zip: Uint8Array, path: string, depth: number): Promise<void> {
    for await (const entry of zipEntries(zip, () => this.#spend('entries', 1, path))) {
      // A file whose path is too long is listed as too large, under the end of its name.
      const isTooLong = !isPathWithin(entry.path, STATED) && !isClutter(entry.path);
      const shown = isTooLong ? `…${entry.path.split('/').at(-1)?.slice(-NAME_SHOWN)}` : entry.path;
      await this.add({ ...entry, path: `${path}/${shown}`, ...(isTooLong && { size: Infinity }) }, depth);
    }
  }

  /** `depth` is the number of zips that it is in. */
  async add({ path, size, isEncrypted, read }: ZipEntry, depth = 0): Promise<void> {
    if (isClutter(path) && isClutter(withoutSignature(path))) return;
    this.#spend('files', 1, path);
    const isZip = isZipName(path);
    if (isEncrypted) return void this.files.push({ path, content: 'encrypted' });
    if (isZip ? size > LIMITS.collectionBytes || depth === LIMITS.zipDepth : size > this.#largest)
      return void this.files.push({ path, content: isOtherArchiveName(path) ? 'not-zip' : 'too-large' });

    this.#spend(isZip ? 'zipBytes' : 'bytes', size, path);
    try {
      const content = await read();
      if (!isZip) this.files.push({ path, content });
      else if (otherArchiveKind(content) !== undefined) this.files.push({ path, content: 'not-zip' });
      else await this.open(content, path, depth + 1);
    } catch (error) {
      if (error instanceof HttpError) throw error;
      this.files.push({ path, content: 'damaged' });
    }
  }

  #spend(what: Counted, amount: number, path: string): void {
    this.#left[what] -= amount;
    if (this.#left[what] >= 0) return;
    if (what === 'entries')
      throw httpError(400, 'invalid-request.crowded-collection', {
        file: path.split('/')[0],
        count: LIMITS.collectionEntries,
      });
    const limits = { files: LIMITS.collectionFiles, size: LIMITS.collectionBytes / 2 ** 20 };
    throw httpError(400, 'invalid-request.large-collection', { file: path.split('/')[0], ...limits });
  }
}
