import { LRUCache } from 'lru-cache';

import { compileStrategy, type Strategy } from '#sandbox/compile.ts';
import type { Database } from '#store/database.ts';
import { readSubmission } from '#store/sources.ts';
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
      fetchMethod: async (_key, _stale, { context: id }) => compileStrategy(await readSubmission(db, id)),
    });
  }

  ofSubmission({ id, sha256, fileName }: ClaimedSubmission): Promise<Strategy> {
    // The id keeps teams' processes apart. The rest of the key differs if a restore reuses that id.
    return this.#cache.forceFetch(`${id} ${sha256} ${fileName}`, { context: id });
  }
}
