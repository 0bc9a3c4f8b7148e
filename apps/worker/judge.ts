import { setTimeout } from 'node:timers/promises';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { explainError } from '#games/evaluate.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { WORKER_NAME } from '#sandbox/player.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import type { Database } from '#store/database.ts';
import { chargeRequest, saveCheck, saveMatch } from '#store/results.ts';
import type { Logger } from '#store/service/logger.ts';
import {
  type Claim,
  type ClaimedMatch,
  type ClaimedSubmission,
  claimTask,
  examineSuspect,
  handBack,
  mayPractise,
  noteFailure,
  REST_AFTER_FAILURE_MS,
} from '#store/tasks.ts';
import { coachUpload } from './coach.ts';
import { Cores, type Hold } from './cores.ts';
import { playMatch, submittedStrategy } from './play.ts';

const PRACTICE_LOOKS_UP_MS = 500;

export interface JudgeOptions {
  readonly db: Database;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly sandbox: Sandbox;
  readonly jobs: number;
  readonly logger: Logger;
  /** Aborted when the worker is told to stop, and when it is told to hurry. */
  readonly draining: AbortSignal;
  readonly stopping: AbortSignal;
}

/** A practice task was left for later. */
class Postponed extends Error {}

/** Takes a task from its row to its verdict. The platform's own failures are noted, never scored. */
export class Judge {
  readonly #options: JudgeOptions;
  readonly #cores: Cores;
  #judged = 0;

  constructor(options: JudgeOptions) {
    this.#options = options;
    this.#cores = new Cores(options.jobs);
  }

  get load(): { busy: number; judged: number } {
    return { busy: this.#options.jobs - this.#cores.free, judged: this.#judged };
  }

  async perform(id: number, isUrgent: boolean): Promise<void> {
    const { db, logger, draining } = this.#options;
    if (await this.#cores.hold(isUrgent, (hold) => this.#take(id, hold, false))) return;
    const suspicion = await examineSuspect(db, id);
    if (suspicion === 'stuck') logger.warn({ id }, 'set aside a task that ends its workers');
    if (suspicion !== 'alone') return;
    // Suspects run one after the other, so a worker that is stopping has no time for those that still wait.
    await this.#cores.holdAlone(async (hold) => draining.aborted || this.#take(id, hold, true));
  }

  /** Says whether it could claim the task. */
  async #take(id: number, hold: Hold, isAlone: boolean): Promise<boolean> {
    const claim = await claimTask(this.#options.db, id, isAlone);
    if (claim !== undefined) await this.#attempt(claim, hold);
    return claim !== undefined;
  }

  async #attempt(claim: Claim, hold: Hold): Promise<void> {
    const { db, games, logger, stopping } = this.#options;
    const { kind, id, subject } = claim;
    const game = games.get(claim.game);
    if (game?.game.version !== claim.gameVersion) {
      const has = game === undefined ? 'does not have that game' : `has version ${game.game.version}`;
      const cause = `It needs version ${claim.gameVersion} of the rules of ${claim.game}, and worker ${WORKER_NAME} ${has}.`;
      logger.warn({ kind, id, cause }, 'refused to judge');
      await handBack(db, claim, cause);
      return setTimeout(REST_AFTER_FAILURE_MS);
    }

    try {
      if ('seats' in subject) await this.#play(claim, subject, game, hold);
      else if (kind === 'check') await this.#check(claim, subject, game, hold);
      else await this.#coach(claim, subject, game, hold);
      this.#judged++;
      logger.info({ kind, id }, 'judged');
    } catch (error) {
      if (stopping.aborted || error instanceof Postponed) return handBack(db, claim, null);
      logger.warn({ kind, id, cause: explainError(error) }, 'could not judge');
      await noteFailure(db, claim, `${explainError(error)} (worker ${WORKER_NAME})`);
      await setTimeout(REST_AFTER_FAILURE_MS);
    }
  }

  async #check(
    { id, settings }: Claim,
    upload: ClaimedSubmission,
    game: LoadedGame,
    hold: Hold,
  ): Promise<void> {
    const { db, games, sandbox } = this.#options;
    // It is compiled through the cache, so that its later matches find it ready, with its process running.
    const result = await checkStrategy(
      sandbox,
      game,
      settings,
      submittedStrategy({ db, games }, settings, upload),
    );
    await chargeRequest(db, hold.heldMs());
    await saveCheck(db, id, result);
  }

  async #coach(claim: Claim, upload: ClaimedSubmission, game: LoadedGame, hold: Hold): Promise<void> {
    const { db, games, sandbox } = this.#options;
    const beforeDecision = this.#yieldPractice(claim.id, hold);
    await beforeDecision();
    await coachUpload({ db, games, sandbox, game, claim, beforeDecision }, upload);
    await db.task.deleteMany({ where: { id: claim.id } });
  }

  async #play(claim: Claim, match: ClaimedMatch, game: LoadedGame, hold: Hold): Promise<void> {
    const { db, games, sandbox } = this.#options;
    const giveWay = claim.kind === 'practice' ? this.#yieldPractice(claim.id, hold) : hold.giveWay;
    await giveWay();
    let setupMs = 0;
    const beforeDecision = (): Promise<void> | undefined => {
      setupMs ||= hold.heldMs();
      return giveWay();
    };
    const result = await playMatch({ db, games, sandbox, game, claim, beforeDecision }, match);
    if (claim.kind === 'request') await chargeRequest(db, hold.heldMs());
    await saveMatch(db, claim.id, result, {
      worker: WORKER_NAME,
      workerLinkId: null,
      judgedMs: hold.heldMs(),
      setupMs,
    });
  }

  /** Gives a function that abandons a practice task, if a tournament needs the core or the worker is stopping. */
  #yieldPractice(id: number, hold: Hold): () => Promise<void> {
    const { db, games, draining } = this.#options;
    let lookedAt = -Infinity;
    return async () => {
      await hold.giveWay();
      if (draining.aborted) throw new Postponed();
      if (performance.now() - lookedAt < PRACTICE_LOOKS_UP_MS) return;
      lookedAt = performance.now();
      if (!(await mayPractise(db, id, [...games.keys()]))) throw new Postponed();
    };
  }
}
