import { LIMITS } from '#core/limits.ts';
import type { Reading } from './launch.ts';

export const READING_INTERVAL_MS = 20;
/** The child's own stopwatch gives the verdict. The kill only has to come soon after, never before. */
const GRACE_MS = 150;
/** In readings, not by the clock, so that a pause of the referee is never taken for the child's. */
const LONGEST_SLEEP = 3000 / READING_INTERVAL_MS;
const STARVED_AFTER_MS = 10_000;

/** Follows one request to a child, and says when the strategy has lost. */
export class Watch {
  readonly #budgetMs: number | null;
  readonly #startedAt = performance.now();
  #first: Reading | undefined;
  #last: Reading | undefined;
  #sleep = 0;

  /** `budgetMs` is `null` for the platform's own work, which no strategy can lose by. */
  constructor(budgetMs: number | null) {
    this.#budgetMs = budgetMs;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  /** Counted from the first reading, so never more than the truth. */
  get cpuMs(): number {
    return this.#first && this.#last ? this.#last.cpuMs - this.#first.cpuMs : 0;
  }

  /** The machine has not given the child its time. That is nobody's fault: the match is replayed. */
  get isStarved(): boolean {
    return this.elapsedMs > STARVED_AFTER_MS + 5 * (this.#budgetMs ?? 0);
  }

  judge(reading: Reading): 'timeout' | 'memory' | null {
    this.#sleep = reading.isAsleep && reading.cpuMs === this.#last?.cpuMs ? this.#sleep + 1 : 0;
    this.#first ??= reading;
    this.#last = reading;
    if (this.#budgetMs === null) return null;
    if (reading.memoryMb > LIMITS.processMb) return 'memory';
    return this.cpuMs > this.#budgetMs + GRACE_MS || this.#sleep > LONGEST_SLEEP ? 'timeout' : null;
  }
}
