import { LRUCache } from 'lru-cache';
import { LIMITS } from '#core/limits.ts';
import { compileProject, type Strategy } from '#sandbox/compile.ts';
import { unpackNew, unpackStored } from '#sandbox/project/apart.ts';
import { projectOf } from '#sandbox/project/stored-form.ts';
import type { Database } from '#store/database.ts';
import { readOpened } from '#store/sources.ts';
import type { ClaimedSubmission } from '#store/tasks.ts';

const CACHED_CHARACTERS = 64 * 2 ** 20;

/** The sandbox keeps a process for as long as it is handed the same object. */
const compiled = new LRUCache<string, Strategy, { db: Database; id: number }>({
  max: 1000,
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ code, map }) => code.length + map.length,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: { db, id } }) => compileSubmission(db, id),
});

export function submittedStrategy(
  db: Database,
  { id, sha256, fileName }: ClaimedSubmission,
): Promise<Strategy> {
  // The id keeps teams' processes apart. The rest of the key differs if a restore reuses that id.
  return compiled.forceFetch(`${id} ${sha256} ${fileName}`, { context: { db, id } });
}

/** The stated limits decide a check. An upload that has passed one plays, whatever they are now. */
async function compileSubmission(db: Database, id: number): Promise<Strategy> {
  const { status } = await db.submission.findUniqueOrThrow({ where: { id }, select: { status: true } });
  if (status === 'checking')
    return compileProject(await projectOf(await readOpened(db, id, unpackNew, { anew: true })));
  return compileProject(await projectOf(await readOpened(db, id, unpackStored)), LIMITS.storedUploadMs);
}
