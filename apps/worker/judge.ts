import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { LoadedGame, StrategyFile } from '#core/loaded-game.ts';
import { explainError } from '#games/evaluate.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { compileStrategy, type Strategy } from '#sandbox/compile/compile.ts';
import { type Contender, WORKER_NAME } from '#sandbox/player.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import { handBack, MAX_ATTEMPTS, noteFailure } from '#store/attempts.ts';
import {
  type Claim,
  type ClaimedEntry,
  claimCheck,
  claimMatch,
  saveResult,
  saveVerdict,
} from '#store/claims.ts';
import type { Database } from '#store/database.ts';
import type { Task } from '#store/queue.ts';
import type { Logger } from '#store/service/logger.ts';

/** A worker that fails at once must not race through the queue, failing what others could judge. */
const REST_AFTER_FAILURE_MS = 1000;
const CACHED_CHARACTERS = 64 * 2 ** 20;

export interface Bench {
  readonly db: Database;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly sandbox: Sandbox;
  readonly logger: Logger;
  /** Aborted when the worker is stopped in a hurry. */
  readonly stopping: AbortSignal;
}

/** Takes a task from its row to its verdict. The platform's own failures are noted, never scored. */
export class Judge {
  readonly #bench: Bench;
  readonly #strategies: LRUCache<string, Strategy, number>;

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#strategies = new LRUCache({
      max: 1000,
      maxSize: CACHED_CHARACTERS,
      sizeCalculation: ({ code, map }) => code.length + map.length,
      ignoreFetchAbort: true,
      fetchMethod: async (_key, _stale, { context: id }) => compileStrategy(await this.#readFile(id)),
    });
  }

  async perform(task: Task): Promise<void> {
    const { db, sandbox } = this.#bench;
    if (task.kind === 'check') {
      await this.#attempt(task, await claimCheck(db, task.id), async (game, { settings }) => {
        const { accepted, message } = await checkStrategy(
          sandbox,
          game,
          settings,
          await this.#readFile(task.id),
        );
        await saveVerdict(db, task.id, accepted, message);
      });
    } else {
      await this.#attempt(task, await claimMatch(db, task.id), async (game, { entries, settings, seed }) => {
        const contenders = await Promise.all([this.#contender(entries[0]), this.#contender(entries[1])]);
        await saveResult(db, task.id, await sandbox.play(game, contenders, { settings, seed }));
      });
    }
  }

  async #attempt<Claimed extends Claim>(
    task: Task,
    claim: Claimed | undefined,
    work: (game: LoadedGame, claim: Claimed) => Promise<void>,
  ): Promise<void> {
    if (claim === undefined) return;
    const { db, games, logger, stopping } = this.#bench;

    const game = games.get(claim.game);
    if (game?.game.version !== claim.gameVersion) {
      const has = game === undefined ? 'does not have that game' : `has version ${game.game.version}`;
      const cause = `It needs version ${claim.gameVersion} of the rules of ${claim.game}, and worker ${WORKER_NAME} ${has}.`;
      logger.warn({ ...task, cause }, 'refused to judge');
      await handBack(db, task, cause);
      return setTimeout(REST_AFTER_FAILURE_MS);
    }
    if (claim.attempts > MAX_ATTEMPTS) {
      return noteFailure(db, task, claim.attempts, 'Its worker died or lost the database at every attempt.');
    }

    try {
      await work(game, claim);
      logger.info(task, 'judged');
    } catch (error) {
      if (stopping.aborted) return handBack(db, task, null);
      logger.warn({ ...task, cause: explainError(error) }, 'could not judge');
      await noteFailure(db, task, claim.attempts, `${explainError(error)} (worker ${WORKER_NAME})`);
      await setTimeout(REST_AFTER_FAILURE_MS);
    }
  }

  async #contender({ team, submissionId, sha256, fileName }: ClaimedEntry): Promise<Contender> {
    // The id keeps teams' processes apart. The rest guards against a database restored under us.
    const key = `${submissionId} ${sha256} ${fileName}`;
    return { name: team, strategy: await this.#strategies.forceFetch(key, { context: submissionId }) };
  }

  async #readFile(id: number): Promise<StrategyFile> {
    const { fileName, source } = await this.#bench.db.submission.findUniqueOrThrow({ where: { id } });
    return { fileName, bytes: source };
  }
}
