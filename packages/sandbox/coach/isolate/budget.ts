import { LIMITS } from '#core/limits.ts';

/** Work that can be paused wherever it yields. */
export type Work<Result> = Generator<void, Result>;

/** The most positions that are visited with no chance to pause. */
const LONGEST_STRETCH = 100_000;
/** The clock counts only after this, since code is slow until the engine has compiled it. */
const WARM_UP_MS = 1000;
const POSITIONS_PER_MS = LIMITS.coachPositions / (LIMITS.coachMs - WARM_UP_MS);

const SPENT = Symbol('spent');

/**
 * Counts positions, so that every machine gives the same answer. Only rules that would pass the cap on time are charged
 * by the clock, and then each part of the work shrinks alike.
 */
export class Budget {
  readonly #startedAt = Date.now();
  #spent = 0;
  #stopsAt = 0;

  get left(): number {
    return Math.max(0, LIMITS.coachPositions - this.#spent);
  }

  /** The count at which this many more positions will have been visited. */
  after(positions: number): number {
    return this.#spent + Math.min(positions, this.left);
  }

  /** Runs a search, and gives `undefined` if it had to be stopped. `until` comes from `after`. */
  *attempt<Result>(until: number, search: () => Result): Work<Result | undefined> {
    yield;
    this.#stopsAt = Math.min(until, this.#spent + LONGEST_STRETCH);
    try {
      return search();
    } catch (error) {
      if (error === SPENT) return undefined;
      throw error;
    }
  }

  /** A search calls this before each position that it makes. */
  visit(): void {
    if (this.#spent >= this.#stopsAt) throw SPENT;
    if (++this.#spent % 16 !== 0) return;
    const byClock = Math.floor((Date.now() - this.#startedAt - WARM_UP_MS) * POSITIONS_PER_MS);
    if (byClock > this.#spent) this.#spent = byClock;
  }
}
