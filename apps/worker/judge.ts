import { setTimeout } from 'node:timers/promises';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { isPractice } from '#core/match/friendly.ts';
import { explainError } from '#games/evaluate.ts';
import { checkStrategy } from '#sandbox/check.ts';

import { type Contender, WORKER_NAME } from '#sandbox/player.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import { handBack, MAX_ATTEMPTS, noteFailure } from '#store/attempts.ts';
import {
  type Claim,
  type ClaimedEntry,
  claimCheck,
  claimMatch,
  noteLent,
  saveCopy,
  saveResult,
  saveVerdict,
} from '#store/claims.ts';
import type { Database } from '#store/database.ts';
import { claimFriendly, mayPractise, saveFriendly } from '#store/friendlies.ts';
import type { Task } from '#store/queue.ts';
import type { Logger } from '#store/service/logger.ts';

import { Cores, type Hold } from './cores.ts';
import { playFriendly } from './friendly.ts';
import { Strategies } from './strategies.ts';

/** A worker that fails at once must not race through the queue, failing what others could judge. */
const REST_AFTER_FAILURE_MS = 1000;
const PRACTICE_LOOKS_UP_MS = 500;

export interface Bench {
  readonly db: Database;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly sandbox: Sandbox;
  readonly jobs: number;
  readonly logger: Logger;
  /** Aborted when the worker is told to stop, and when it is told to hurry. */
  readonly draining: AbortSignal;
  readonly stopping: AbortSignal;
}

/** A practice match was left for later. */
class Postponed extends Error {}

/** Takes a task from its row to its verdict. The platform's own failures are noted, never scored. */
export class Judge {
  readonly #bench: Bench;
  readonly #strategies: Strategies;
  readonly #cores: Cores;
  #judged = 0;

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#strategies = new Strategies(bench.db);
    this.#cores = new Cores(bench.jobs);
  }

  get load(): { busy: number; judged: number } {
    return { busy: this.#bench.jobs - this.#cores.free, judged: this.#judged };
  }

  perform(task: Task, isUrgent: boolean): Promise<void> {
    return this.#cores.hold(isUrgent, (hold) => {
      if (task.kind === 'check') return this.#check(task, hold);
      return task.kind === 'match' ? this.#match(task, hold) : this.#friendly(task, hold);
    });
  }

  async #check(task: Task, hold: Hold): Promise<void> {
    const { db, sandbox } = this.#bench;
    await this.#attempt(task, await claimCheck(db, task.id), async (game, claim) => {
      // Through the cache, so that its matches find it compiled, and its process running.
      const verdict = await checkStrategy(
        sandbox,
        game,
        claim.settings,
        this.#strategies.ofSubmission(claim),
      );
      await noteLent(db, hold.heldMs());
      await saveVerdict(db, task.id, verdict);
    });
  }

  async #match(task: Task, hold: Hold): Promise<void> {
    const { db, sandbox } = this.#bench;
    await this.#attempt(
      task,
      await claimMatch(db, task.id),
      async (game, { entries, settings, seed, opening, isCopy }) => {
        const contenders = await Promise.all([this.#contender(entries[0]), this.#contender(entries[1])]);
        let setupMs = 0;
        const record = await sandbox.play(game, contenders, {
          settings,
          seed,
          opening,
          beforeDecision() {
            setupMs ||= hold.heldMs();
            return hold.giveWay();
          },
        });
        await (isCopy
          ? saveCopy(db, task.id, record)
          : saveResult(db, task.id, record, { judgedMs: hold.heldMs(), setupMs }));
      },
    );
  }

  async #friendly(task: Task, hold: Hold): Promise<void> {
    const { db, sandbox } = this.#bench;
    const { id, turn = 0 } = task;
    await this.#attempt(task, await claimFriendly(db, id, turn), async (game, claim) => {
      const beforeDecision = isPractice(claim.purpose) ? this.#politely(id, hold) : undefined;
      await beforeDecision?.();
      const result = await playFriendly(
        { sandbox, strategies: this.#strategies, game, beforeDecision },
        claim,
      );
      if (!isPractice(claim.purpose)) await noteLent(db, hold.heldMs());
      await saveFriendly(db, { id, turn, judgedMs: hold.heldMs() }, result);
    });
  }

  /** Practice holds up neither a tournament nor a shutdown. */
  #politely(id: number, hold: Hold): () => Promise<void> {
    const { db, draining } = this.#bench;
    let lookedAt = -Infinity;
    return async () => {
      await hold.giveWay();
      if (draining.aborted) throw new Postponed();
      if (performance.now() - lookedAt < PRACTICE_LOOKS_UP_MS) return;
      lookedAt = performance.now();
      if (!(await mayPractise(db, id))) throw new Postponed();
    };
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
      this.#judged++;
      logger.info(task, 'judged');
    } catch (error) {
      if (stopping.aborted || error instanceof Postponed) return handBack(db, task, null);
      logger.warn({ ...task, cause: explainError(error) }, 'could not judge');
      await noteFailure(db, task, claim.attempts, `${explainError(error)} (worker ${WORKER_NAME})`);
      await setTimeout(REST_AFTER_FAILURE_MS);
    }
  }

  async #contender({ team, ...submission }: ClaimedEntry): Promise<Contender> {
    return { name: team, strategy: await this.#strategies.ofSubmission(submission) };
  }
}
