// A task's way through a joined machine, from its job to its saved result.
import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { explainError } from '#games/evaluate.ts';
import type { Database } from '#store/database.ts';
import type { HeldJob, JobHolder } from '#store/held-jobs.ts';
import { saveMatch } from '#store/results.ts';
import {
  type Claim,
  type ClaimedMatch,
  claimForMachine,
  noteFailure,
  REST_AFTER_FAILURE_MS,
} from '#store/tasks.ts';
import { canJudge, listWorkers } from '#store/workers.ts';
import { Assignment, type Ending } from './assignment.ts';
import type { Machine } from './machine.ts';

export interface LendingOptions {
  readonly db: Database;
  readonly jobs: JobHolder;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly machines: () => Machine[];
  readonly onError: (error: unknown) => void;
}

const LOST_AGAIN = 'More than one machine stopped answering while it played this match';

/** Takes a job from the queue for each free core of a joined machine, and holds it until that machine has done. */
export class Lending {
  readonly #options: LendingOptions;
  /** The work in hand, with its machine. */
  readonly #unfinished = new Map<Promise<void>, Machine>();
  /** The tasks that a machine has been lost with. */
  readonly #lostOnce = new LRUCache<number, true>({ max: 10_000 });
  #filling: Promise<void> | undefined;
  #mayHaveJobs = false;

  constructor(options: LendingOptions) {
    this.#options = options;
  }

  /** Call it when the queue may have gained matches, or a machine a free core. */
  fill(): void {
    this.#mayHaveJobs = true;
    this.#filling ??= this.#takeJobs()
      .catch(this.#options.onError)
      .finally(() => {
        this.#filling = undefined;
        if (this.#mayHaveJobs && this.#choose() !== undefined) this.fill();
      });
  }

  /** Resolves once nothing more will be written for the machines that `matter`. They must have been dismissed. */
  async settled(matter: (machine: Machine) => boolean): Promise<void> {
    await Promise.all([...this.#unfinished].flatMap(([work, machine]) => (matter(machine) ? [work] : [])));
  }

  async close(): Promise<void> {
    await this.#filling;
    await this.settled(() => true);
    await this.#options.jobs.close();
    await this.#options.db.$disconnect();
  }

  async #takeJobs(): Promise<void> {
    while (this.#mayHaveJobs && this.#choose() !== undefined) {
      this.#mayHaveJobs = false;
      const job = await this.#options.jobs.take();
      if (job === undefined) continue;
      this.#mayHaveJobs = true;
      const machine = this.#choose(job.taskId);
      if (machine === undefined) return job.putBack();
      const work: Promise<void> = this.#lend(job, machine)
        .catch(this.#options.onError)
        .then(job.finish)
        .finally(() => this.#unfinished.delete(work));
      this.#unfinished.set(work, machine);
    }
  }

  /** The machine with the most free cores, if possible among those that have not failed at this task. */
  #choose(taskId = 0): Machine | undefined {
    const free = this.#options.machines().filter(({ freeCores }) => freeCores > 0);
    free.sort((one, other) => other.freeCores - one.freeCores);
    return free.find(({ failed }) => !failed.has(taskId)) ?? free.at(0);
  }

  async #lend(job: HeldJob, machine: Machine): Promise<void> {
    const { db, games } = this.#options;
    let played: { claim: Claim<ClaimedMatch>; ending: Ending };
    machine.busy++;
    try {
      const claim = await claimForMachine(db, job.taskId);
      const game = games.get(String(claim?.game));
      if (claim === undefined || game?.game.version !== claim.gameVersion) return;
      const ending = await Assignment.prepare(db, games, game, claim).then(
        (assignment) => machine.play(assignment),
        (error) => ({ failure: explainError(error) }),
      );
      if (typeof ending === 'object' && 'failure' in ending) await setTimeout(REST_AFTER_FAILURE_MS);
      played = { claim, ending };
    } finally {
      // The core starts on its next match while this one is saved.
      machine.busy--;
      this.fill();
    }
    await this.#conclude(job, machine, played.claim, played.ending);
  }

  async #conclude(job: HeldJob, machine: Machine, claim: Claim, ending: Ending): Promise<void> {
    if (typeof ending === 'object') {
      if ('failure' in ending) return this.#noteFailure(machine, claim, ending.failure);
      const { record, ...times } = ending;
      const judging = { worker: machine.name, workerLinkId: machine.linkId, ...times };
      return saveMatch(this.#options.db, claim.id, { status: 'finished', record }, judging);
    }
    if (ending === 'lost') {
      // Machines are switched off all the time. But a match that is lost again may be what ends them.
      if (this.#lostOnce.has(claim.id)) await this.#noteFailure(machine, claim, LOST_AGAIN);
      this.#lostOnce.set(claim.id, true);
    }
    await job.putBack();
    this.fill();
  }

  /** A machine's word counts toward a stuck match only if no other worker is left to try it. */
  async #noteFailure(machine: Machine, { id, attempts }: Claim, cause: string): Promise<void> {
    const { db, machines } = this.#options;
    machine.failed.add(id);
    const mayYetPlay =
      machines().some(({ isAble, failed }) => isAble && !failed.has(id)) ||
      (await listWorkers(db)).some((worker) => worker.linkId === null && canJudge(worker));
    await noteFailure(
      db,
      { id, attempts: attempts + (mayYetPlay ? 0 : 1) },
      `${cause} (worker ${machine.name})`,
    );
  }
}
