import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '#store/database.ts';
import type { Offer, TaskQueue } from '#store/queue.ts';
import { PRIORITY } from '#store/tasks.ts';
import { canJudge, listWorkers } from '#store/workers.ts';
import { type WaitingMatch, waitingMatches, waitingPractice, waitingRequests } from './backlog.ts';
import type { Lab } from './lab.ts';
import { type JudgingTime, RequestQueue } from './request-queue.ts';

/** The pause between rounds. It is short while a few people wait, and long while the queue is well filled. */
const ROUND_MS = { request: 200, idle: 500, filled: 1000 };
/** With this many requests offered, as at a deadline, more rounds would only take time from the checks. */
const MANY_REQUESTS = 8;
/** With fewer than this left, a batch is about to end, and the next must soon be written or the tournament finished. */
const FEW_MATCHES = 50;
/** Offering again is what recovers a lost job or a failed attempt. A job still there is not doubled. */
const REVIEW_MS = 5000;

/** Keeps the queue filled from the rows. It is the only writer of jobs, and needs no memory of them. */
export class Dispatcher {
  readonly requests = new RequestQueue();
  /** At the last round, a tournament was waiting for checks. Practice then waits too. */
  isTournamentHeld = false;
  readonly #db: Database;
  readonly #games: string[];
  readonly #queue: TaskQueue;
  readonly #lab: Lab;
  readonly #onError: (error: unknown) => void;
  #offered = new Set<number>();
  #reviewedAt = performance.now();
  /** What the last review saw, if work was waiting while every worker was idle. */
  #standstill: string | null = null;
  #loop: Promise<void> | undefined;
  #alarm = Promise.withResolvers<void>();
  #isStopped = false;

  constructor(db: Database, games: string[], queue: TaskQueue, lab: Lab, onError: (error: unknown) => void) {
    this.#db = db;
    this.#games = games;
    this.#queue = queue;
    this.#lab = lab;
    this.#onError = onError;
  }

  /** `chores` write new rows, at the start of each round. One that fails stops no other. */
  start(chores: readonly (() => Promise<void>)[]): void {
    this.#loop = this.#run(chores);
  }

  /** Starts a round at once, because there is new work. */
  wake(taskId?: number): void {
    if (taskId !== undefined) this.#offered.delete(taskId);
    this.#alarm.resolve();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.wake();
    await this.#loop;
  }

  async #run(chores: readonly (() => Promise<void>)[]): Promise<void> {
    let round: Promise<number | undefined> | undefined;
    while (!this.#isStopped) {
      this.#alarm = Promise.withResolvers();
      for (const chore of chores) await chore().catch(this.#onError);
      round ??= this.#round()
        .catch((error) => void this.#onError(error))
        .finally(() => {
          round = undefined;
        });
      // While Redis is away a round waits for it, and the chores must go on.
      const restMs = await Promise.race([round, sleep(ROUND_MS.idle, 0)]);
      const timer = setTimeout(this.#alarm.resolve, restMs ?? ROUND_MS.idle);
      await this.#alarm.promise;
      clearTimeout(timer);
    }
  }

  /** Offers the tasks that are due, and returns how long to wait before the next round. */
  async #round(): Promise<number> {
    const isReview = this.#queue.isReachable() && performance.now() - this.#reviewedAt > REVIEW_MS;
    if (isReview) this.#reviewedAt = performance.now();
    // Counted before the rows are read, so that a task which ends in between is not taken for lost.
    const queued = isReview ? await this.#queue.size() : Infinity;
    const wanted = await this.#wanted();
    const isNew = (offer: Offer): boolean => !this.#offered.has(offer.id);
    const isUrgent = ({ priority }: Offer): boolean => priority === PRIORITY.urgent;

    // Offering hundreds of matches again is costly, so it waits until the queue is short of some.
    const hasLost = queued < wanted.filter((offer) => !isNew(offer) && !isUrgent(offer)).length;
    const isJammed = isReview && (await this.#isJammed(wanted));
    if (isJammed) this.#queue.forgetJobs();
    const due = wanted.filter(
      (offer) => isNew(offer) || hasLost || isJammed || (isReview && isUrgent(offer)),
    );
    if (due.length > 0) await this.#queue.offer(due);
    this.#offered = new Set(wanted.map(({ id }) => id));

    const matches = wanted.filter(({ priority }) => priority < PRIORITY.practice).length;
    const requests = wanted.filter(isUrgent).length;
    if (wanted.some(isForLab)) this.#lab.wake();
    if (requests >= MANY_REQUESTS) return ROUND_MS.filled;
    if (requests > 0 || (matches > 0 && matches < FEW_MATCHES)) return ROUND_MS.request;
    return matches > 0 ? ROUND_MS.filled : ROUND_MS.idle;
  }

  /**
   * A job can stay in the queue and never come out, as when a worker whose clock is ahead dies with its
   * lock. That shows as the same work and the same idle workers at two reviews running.
   */
  async #isJammed(wanted: readonly Offer[]): Promise<boolean> {
    const present = wanted.length === 0 ? [] : (await listWorkers(this.#db)).filter(canJudge);
    const workers = wanted.some(isForLab) ? present : present.filter(({ linkId }) => linkId === null);
    const isIdle = workers.length > 0 && workers.every(({ busy }) => busy === 0);
    const standstill = isIdle
      ? JSON.stringify([workers.map(({ name, judged }) => [name, judged]), wanted])
      : null;
    const isJammed = standstill !== null && standstill === this.#standstill;
    this.#standstill = isJammed ? null : standstill;
    return isJammed;
  }

  async #wanted(): Promise<Offer[]> {
    // Requests are read first. One is charged before it leaves the line, so at least one reading counts it.
    const requests = await waitingRequests(this.#db, this.#games);
    const matches = await waitingMatches(this.#db, this.#games, this.#lab.cores);
    const spent = judgingTimeOf(matches);
    this.isTournamentHeld = requests.some(({ holdsTournament }) => holdsTournament);
    const practice =
      spent === null && !this.isTournamentHeld ? await waitingPractice(this.#db, this.#games) : [];
    return [
      ...this.requests.admit(requests, spent).map(({ id }) => ({ id, priority: PRIORITY.urgent })),
      ...matches.map(({ id, priority }) => ({ id, priority })),
      ...practice,
    ];
  }
}

function isForLab({ priority }: Offer): boolean {
  return priority !== PRIORITY.urgent && priority !== PRIORITY.practice;
}

/** Adds up the judging time of the tournaments that are being played. It gives `null` if there is none. */
function judgingTimeOf(matches: readonly WaitingMatch[]): JudgingTime | null {
  const playable = matches.filter(({ isPressing }) => isPressing);
  const finals = playable.filter(({ priority }) => priority === PRIORITY.final);
  const tournaments = [
    ...new Map((finals.length > 0 ? finals : playable).map((each) => [each.seriesId, each])).values(),
  ];
  if (tournaments.length === 0) return null;
  return {
    judgedMs: tournaments.reduce((sum, { judgedMs }) => sum + judgedMs, 0),
    requestsMs: Math.max(...tournaments.map(({ requestsMs }) => requestsMs)),
    contestIds: playable.map(({ contestId }) => contestId),
  };
}
