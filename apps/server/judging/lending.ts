// A task's way through a joined machine, from its job to its saved result.
import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { WorkerView } from '#api/organizing.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { explainError } from '#games/evaluate.ts';
import type { Database } from '#store/database.ts';
import type { HeldJob, JobHolder } from '#store/held-jobs.ts';
import { saveMatch } from '#store/results.ts';
import { type Claim, claimForMachine, noteFailure, REST_AFTER_FAILURE_MS } from '#store/tasks.ts';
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

/** Machines are switched off all the time. But a match that is lost this often may be what ends them, and is tried alone. */
const SHARED_LOSSES = 2;
const ENDS_MACHINES =
  "Its machine died or stopped answering, even with nothing else to play. Look in the machine's terminal, and for an endless loop in the game's rules.";
const REMEMBERED_TASKS = 10_000;

/** How the hold on a job ends. */
type Release = 'finish' | 'putBack';

/** Takes a job from the queue for each free core of a joined machine, and holds it until that machine has done. */
export class Lending {
  readonly #options: LendingOptions;
  /** The work in hand, with its machine. */
  readonly #unfinished = new Map<Promise<unknown>, Machine>();
  /** These outlast that work while the queue is away. */
  readonly #releases = new Set<Promise<void>>();
  /** How many machines each task has been lost with. */
  readonly #losses = new LRUCache<number, number>({ max: REMEMBERED_TASKS });
  /** The tasks that failed here, and have not been left to the database's workers since. */
  readonly #justFailed = new LRUCache<number, true>({ max: REMEMBERED_TASKS });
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

  /** Resolves once the matches that those machines now hold have ended, and all is written for them. */
  async settled(matter: (machine: Machine) => boolean): Promise<void> {
    await Promise.all([...this.#unfinished].flatMap(([work, machine]) => (matter(machine) ? [work] : [])));
  }

  async close(): Promise<void> {
    await this.#filling;
    await Promise.all(this.#releases);
    await this.#options.jobs.close();
    await this.#options.db.$disconnect();
  }

  async #takeJobs(): Promise<void> {
    while (this.#mayHaveJobs && this.#choose() !== undefined) {
      this.#mayHaveJobs = false;
      const job = await this.#options.jobs.take();
      if (job === undefined) continue;
      this.#mayHaveJobs = true;
      if (this.#justFailed.delete(job.taskId) && (await this.#leaveToIdleWorker(job))) continue;
      const machine = this.#choose(job.taskId);
      if (machine === undefined) return job.putBack();
      this.#hold(job, machine);
    }
  }

  /** The lab is quicker to a job than a worker is, and could fail at it for ever. So it stands back for a moment. */
  async #leaveToIdleWorker(job: HeldJob): Promise<boolean> {
    const workers = await this.#databaseWorkers().catch(this.#options.onError);
    if (!workers?.some(({ busy, jobs }) => busy < jobs)) return false;
    await job.putBack();
    await setTimeout(REST_AFTER_FAILURE_MS);
    return true;
  }

  /** The machine with the most free cores, if possible among those that have not failed at this task. */
  #choose(taskId = 0): Machine | undefined {
    const free = this.#options.machines().filter(({ freeCores }) => freeCores > 0);
    free.sort((one, other) => other.freeCores - one.freeCores);
    return free.find(({ failed }) => !failed.has(taskId)) ?? free.at(0);
  }

  #hold(job: HeldJob, machine: Machine): void {
    const work = this.#lend(job.taskId, machine).catch(this.#options.onError);
    this.#unfinished.set(work, machine);
    const release: Promise<void> = work.then(async (how) => {
      this.#unfinished.delete(work);
      await job[how ?? 'finish']();
      this.#releases.delete(release);
      if (how === 'putBack') this.fill();
    });
    this.#releases.add(release);
  }

  async #lend(taskId: number, machine: Machine): Promise<Release> {
    const losses = this.#losses.get(taskId) ?? 0;
    const isAlone = losses >= SHARED_LOSSES;
    const played = await this.#play(taskId, machine, isAlone);
    if (played === undefined) return 'finish';
    const { claim, ending } = played;
    if (ending === 'returned') return 'putBack';
    if (ending === 'lost') {
      this.#losses.set(taskId, losses + 1);
      if (isAlone) await this.#noteFailure(machine, claim, ENDS_MACHINES, { mayBeTheMachine: false });
      return 'putBack';
    }
    if ('failure' in ending) {
      await this.#noteFailure(machine, claim, ending.failure, { mayBeTheMachine: true });
    } else {
      const { record, ...times } = ending;
      const judging = { worker: machine.name, workerLinkId: machine.linkId, ...times };
      await saveMatch(this.#options.db, taskId, { status: 'finished', record }, judging);
    }
    return 'finish';
  }

  /** Gives nothing if the task is gone, or may not run now. */
  async #play(
    taskId: number,
    machine: Machine,
    isAlone: boolean,
  ): Promise<{ claim: Claim; ending: Ending } | undefined> {
    const { db, games } = this.#options;
    const cores = isAlone ? machine.jobs : 1;
    machine.busy += cores;
    try {
      if (isAlone) await this.settled((each) => each === machine);
      const claim = await claimForMachine(db, taskId);
      const game = games.get(String(claim?.game));
      if (claim === undefined || game?.game.version !== claim.gameVersion) return undefined;
      const ending = await Assignment.prepare(db, games, game, claim).then(
        (assignment) => machine.play(assignment),
        (error) => ({ failure: explainError(error) }),
      );
      if (typeof ending === 'object' && 'failure' in ending) await setTimeout(REST_AFTER_FAILURE_MS);
      return { claim, ending };
    } finally {
      // The core starts on its next match while this one is saved.
      machine.busy -= cores;
      this.fill();
    }
  }

  /** A machine's word counts toward a stuck match only if no other worker is left to try it. */
  async #noteFailure(
    machine: Machine,
    { id, attempts }: Claim,
    cause: string,
    { mayBeTheMachine }: { mayBeTheMachine: boolean },
  ): Promise<void> {
    const { db, machines } = this.#options;
    machine.failed.add(id);
    this.#justFailed.set(id, true);
    const mayYetPlay =
      (mayBeTheMachine && machines().some(({ isAble, failed }) => isAble && !failed.has(id))) ||
      (await this.#databaseWorkers()).length > 0;
    await noteFailure(
      db,
      { id, attempts: attempts + (mayYetPlay ? 0 : 1) },
      `${cause} (worker ${machine.name})`,
    );
  }

  async #databaseWorkers(): Promise<WorkerView[]> {
    return (await listWorkers(this.#options.db)).filter((each) => each.linkId === null && canJudge(each));
  }
}
