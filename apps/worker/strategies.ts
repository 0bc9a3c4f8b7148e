import { LRUCache } from 'lru-cache';

import { LIMITS } from '#core/limits.ts';
import { compileProject, type Strategy } from '#sandbox/compile.ts';
import { unpackNew, unpackStored } from '#sandbox/project/apart.ts';
import { projectOf } from '#sandbox/project/stored-form.ts';
import type { Database } from '#store/database.ts';
import { readOpened } from '#store/sources.ts';
import type { ClaimedSubmission } from '#store/tasks.ts';

const CACHED_CHARACTERS = 64 * 2 ** 20;

/** Compiled submissions. The sandbox keeps a process for as long as it is handed the same object. */
export class Strategies {
  readonly #cache: LRUCache<string, Strategy, number>;

  constructor(db: Database) {
    this.#cache = new LRUCache({
      max: 1000,
      maxSize: CACHED_CHARACTERS,
      sizeCalculation: ({ code, map }) => code.length + map.length,
      ignoreFetchAbort: true,
      fetchMethod: async (_key, _stale, { context: id }) => compileSubmission(db, id),
    });
  }

  ofSubmission({ id, sha256, fileName }: ClaimedSubmission): Promise<Strategy> {
    // The id keeps teams' processes apart. The rest of the key differs if a restore reuses that id.
    return this.#cache.forceFetch(`${id} ${sha256} ${fileName}`, { context: id });
  }
}

/** The stated limits decide a check. An upload that has passed one plays, whatever they are now. */
async function compileSubmission(db: Database, id: number): Promise<Strategy> {
  const { status } = await db.submission.findUniqueOrThrow({ where: { id }, select: { status: true } });
  if (status === 'checking')
    return compileProject(await projectOf(await readOpened(db, id, unpackNew, { anew: true })));
  return compileProject(await projectOf(await readOpened(db, id, unpackStored)), LIMITS.storedUploadMs);
}
