import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { InputError } from '#core/errors.ts';

const SQLITE_BUSY = 5;

export class FolderInUse extends InputError {}

/**
 * Keeps other processes out of a data folder, until the returned function is called. SQLite is
 * Node's only way to a lock of the operating system, which even `kill -9` cannot leave behind.
 */
export function lockFolder(folder: string): () => void {
  const file = new DatabaseSync(join(folder, 'lock'));
  try {
    file.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    file.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new FolderInUse(
      `The data folder ${folder} is in use by another Joute. Stop that one, or choose another with --data.`,
    );
  }
  return () => file.close();
}
