import { LRUCache } from 'lru-cache';
import type { LoadedGame, StrategyFile } from '#core/loaded-game.ts';
import { compileStrategy, type Strategy } from '#sandbox/compile/compile.ts';
import type { ClaimedSubmission } from '#store/claims.ts';
import type { Database } from '#store/database.ts';
import { readSource } from '#store/sources.ts';

const CACHED_CHARACTERS = 64 * 2 ** 20;

/** Compiled strategies. The sandbox keeps a process for as long as it is handed the same object. */
export class Strategies {
  readonly #db: Database;
  readonly #cache = new LRUCache<string, Strategy, () => Promise<StrategyFile>>({
    max: 1000,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ code, map }) => code.length + map.length,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: read }) => compileStrategy(await read()),
  });

  constructor(db: Database) {
    this.#db = db;
  }

  /** `file` spares a second reading, if the caller has it. */
  ofSubmission({ id, sha256, fileName }: ClaimedSubmission, file?: StrategyFile): Promise<Strategy> {
    // The id keeps teams' processes apart. The rest guards against a database restored under us.
    return this.#cache.forceFetch(`${id} ${sha256} ${fileName}`, {
      context: async () => file ?? readSource(this.#db, id),
    });
  }

  ofHouse({ game, house }: LoadedGame, name: string): Promise<Strategy> {
    const file = house.get(name);
    if (file === undefined) throw new Error(`${game.name} has no house strategy ${name}`);
    return this.#cache.forceFetch(`house ${game.id} ${name}`, { context: async () => file });
  }
}
