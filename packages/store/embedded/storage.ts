// The embedded database stops writing while its disk still has some room, since PostgreSQL does not
// survive a failed write to its log.
import { statfsSync } from 'node:fs';
import type { Storage } from '#core/service.ts';

export const MB = 2 ** 20;
/** Several large tournaments still fit. */
const LOW_BYTES = 500 * MB;
/** The transaction in hand and a checkpoint still fit. */
const FULL_BYTES = 64 * MB;
/** Opening the database, or a checkpoint, may need one new 16 MB file for the log. */
export const WORKING_BYTES = 20 * MB;

export function freeBytes(folder: string): number {
  const { blocks, bavail, bsize } = statfsSync(folder);
  // Some network and virtual file systems give no size at all.
  return blocks === 0 ? Infinity : bavail * bsize;
}

/** With no folder the data is on a PostgreSQL server, whose disk Joute cannot see. */
export function storageOf(dataFolder: string | undefined): Storage {
  const free = dataFolder === undefined ? Infinity : freeBytes(dataFolder);
  if (free < FULL_BYTES) return 'full';
  return free < LOW_BYTES ? 'low' : 'ok';
}

/** Describes the lack of room, for the terminal. */
export function describeStorage(storage: Storage, dataFolder: string): string {
  const disk = `The disk that holds ${dataFolder}`;
  return {
    ok: `${disk} has room again.`,
    low: `${disk} has less than ${LOW_BYTES / MB} MB free. Make room soon: Joute saves nothing new below ${FULL_BYTES / MB} MB.`,
    full: `${disk} is full. Joute saves nothing new until at least ${FULL_BYTES / MB} MB are free. What it has saved is safe.`,
  }[storage];
}
