import type { Database } from '#store/database.ts';
import { type Offer, type Task, type TaskQueue, taskKey } from '#store/queue.ts';
import { prepareTournament } from '../tournaments/prepare.ts';

const ROUND_MS = 500;
/** Offering again is what recovers a lost job or a failed attempt. A job still there is not doubled. */
const OFFER_AGAIN_MS = 5000;
/** Of each tournament, this many matches are in the queue at once. */
const WINDOW = 400;
const PRIORITY = { check: 1, saturday: 2, friday: 3 } as const;

/** Keeps the queue filled from the rows. It is the only writer of jobs, and needs no memory of them. */
export class Dispatcher {
  readonly #db: Database;
  readonly #queue: TaskQueue;
  readonly #onError: (error: unknown) => void;
  #offeredAt = new Map<string, number>();
  #loop: Promise<void> | undefined;
  #alarm = Promise.withResolvers<void>();
  #isStopped = false;

  constructor(db: Database, queue: TaskQueue, onError: (error: unknown) => void) {
    this.#db = db;
    this.#queue = queue;
    this.#onError = onError;
  }

  start(): void {
    this.#loop = this.#run();
  }

  /** There is new work: look now. */
  wake(task?: Task): void {
    if (task !== undefined) this.#offeredAt.delete(taskKey(task));
    this.#alarm.resolve();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.wake();
    await this.#loop;
  }

  async #run(): Promise<void> {
    while (!this.#isStopped) {
      this.#alarm = Promise.withResolvers();
      await this.#round().catch(this.#onError);
      const timer = setTimeout(this.#alarm.resolve, ROUND_MS);
      await this.#alarm.promise;
      clearTimeout(timer);
    }
  }

  async #round(): Promise<void> {
    for (const tournament of await this.#db.tournament.findMany({ where: { status: 'preparing' } })) {
      await prepareTournament(this.#db, tournament).catch(this.#onError);
    }
    const wanted = [...(await this.#nextChecks()), ...(await this.#nextMatches())];

    const now = performance.now();
    const offeredAt = new Map<string, number>();
    const due = wanted.filter((offer) => {
      const last = this.#offeredAt.get(taskKey(offer)) ?? -Infinity;
      const isDue = now - last > OFFER_AGAIN_MS;
      offeredAt.set(taskKey(offer), isDue ? now : last);
      return isDue;
    });
    if (due.length > 0) await this.#queue.offer(due);
    this.#offeredAt = offeredAt;
  }

  /** One a team, so that a flood of uploads delays nobody but its sender. */
  async #nextChecks(): Promise<Offer[]> {
    const rows = await this.#db.$queryRaw<{ id: number }[]>`
      SELECT min(id) AS id FROM "Submission" WHERE status = 'checking' AND NOT stuck GROUP BY "teamId" ORDER BY 1`;
    return rows.map(({ id }) => ({ kind: 'check', id, priority: PRIORITY.check }));
  }

  async #nextMatches(): Promise<Offer[]> {
    const rows = await this.#db.$queryRaw<{ id: number; kind: 'friday' | 'saturday' }[]>`
      SELECT m.id, t.kind::text FROM "Tournament" t, LATERAL (
        SELECT id FROM "Match" WHERE "tournamentId" = t.id AND finished = false AND NOT stuck
        ORDER BY id LIMIT ${WINDOW}
      ) m WHERE t.status = 'running' ORDER BY m.id`;
    return rows.map(({ id, kind }) => ({ kind: 'match', id, priority: PRIORITY[kind] }));
  }
}
