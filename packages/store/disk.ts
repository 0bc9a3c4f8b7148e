// Forces files and their names onto the disk. Until then they are only in memory, and a power cut loses them.
import { open, readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';

/** Syncs that are asked for together share the disk's wait. */
const AT_ONCE = 16;

/** Windows and some shared folders have no way to sync a folder. PostgreSQL goes on without it too. */
export function cannotSyncFolders(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return ['EINVAL', 'EBADF', 'ENOTSUP', 'EISDIR', 'EPERM', 'EACCES', 'EROFS'].includes(code);
}

/** Makes the names in a folder last, after a file was made or renamed there. */
export function syncFolder(folder: string): Promise<void> {
  return sync(folder, 'r').catch((error) => {
    if (!cannotSyncFolders(error)) throw error;
  });
}

/** Syncs all that a folder holds, and the path that leads to it. */
export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  await pLimit(AT_ONCE).map(entries, (entry) => {
    const path = join(entry.parentPath, entry.name);
    // Windows syncs only a file that is open for writing.
    if (entry.isFile()) return sync(path, 'r+');
    return entry.isDirectory() ? syncFolder(path) : undefined;
  });
  for (let path = resolve(folder); ; path = dirname(path)) {
    await syncFolder(path);
    if (path === dirname(path)) return;
  }
}

async function sync(path: string, flags: string): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}
