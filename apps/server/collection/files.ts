// Reads the files that an organizer collects: from uploads, from zips, or from the server's folder.
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { messageOf } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import { httpError } from '../http/errors.ts';
import { tidyFileName } from '../http/upload.ts';

export interface CollectedFile {
  readonly fileName: string;
  /** `null` if it is past the limit, and was not read. */
  readonly bytes: Uint8Array | null;
}

/** Skips a zip's folder entries, and hidden files such as the `._IATeam01.ts` that macOS adds. */
const isHidden = (name: string): boolean => name === '' || name.startsWith('.');

/** Reads the files in submissions/. It skips subfolders, so the samples in examples/ are never collected. */
export async function readFolder(): Promise<CollectedFile[]> {
  const folder = resolve('submissions');
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
    throw httpError(400, 'invalid-request.folder', { folder, cause: messageOf(error) });
  });
  const files: CollectedFile[] = [];
  for (const { name } of entries.filter((entry) => entry.isFile() && !isHidden(entry.name))) {
    const path = join(folder, name);
    files.push({
      fileName: tidyFileName(name),
      bytes: (await stat(path)).size > LIMITS.fileBytes ? null : await readFile(path),
    });
  }
  return files;
}

/** Returns the uploaded files, with each zip replaced by the files inside it. */
export function unpack(uploads: readonly { fileName: string; bytes: Uint8Array }[]): CollectedFile[] {
  const left = { bytes: LIMITS.collectionBytes, files: LIMITS.collectionFiles };
  return uploads.flatMap(({ fileName, bytes }): CollectedFile[] => {
    if (!/\.zip$/i.test(fileName))
      return [{ fileName, bytes: bytes.length > LIMITS.fileBytes ? null : bytes }];
    const listed: string[] = [];
    try {
      // fflate inflates into a buffer of the declared size, so a zip that lies cannot grow past it.
      const contents = unzipSync(bytes, {
        filter({ name, originalSize }) {
          if (isHidden(baseName(name))) return false;
          listed.push(name);
          const isRead = originalSize <= LIMITS.fileBytes;
          left.bytes -= isRead ? originalSize : 0;
          if (left.bytes < 0 || --left.files < 0) throw new Error('it holds too much');
          return isRead;
        },
      });
      return listed.map((path) => ({
        fileName: tidyFileName(baseName(path)),
        bytes: Object.hasOwn(contents, path) ? contents[path] : null,
      }));
    } catch (error) {
      throw httpError(400, 'invalid-request.zip', { file: fileName, cause: messageOf(error) });
    }
  });
}

function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? '';
}
