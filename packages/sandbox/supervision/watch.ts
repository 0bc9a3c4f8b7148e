import { LIMITS } from '#core/limits.ts';
import type { Reading } from './launch.ts';

export const READING_INTERVAL_MS = 20;
/** The child's own stopwatch decides a timeout. The kill waits this much longer, so that it is never early. */
const GRACE_MS = 150;
/** Sleep is counted in readings, not elapsed time, so a pause of the referee is not blamed on the child. */
const LONGEST_SLEEP = 3000 / READING_INTERVAL_MS;
const STARVED_AFTER_MS = 10_000;

/** Follows one request to a child, and says when the strategy has lost. */
export class Watch {
  readonly #budgetMs: number | null;
  readonly #mostMb: number;
  readonly #startedAt = performance.now();
  #first: Reading | undefined;
  #last: Reading | undefined;
  #sleep = 0;

  /** `budgetMs` is `null` when the request runs none of the strategy's code, and so cannot be its fault. */
  constructor(budgetMs: number | null, overheadMb = 0) {
    this.#mostMb = LIMITS.processMb + overheadMb;
    this.#budgetMs = budgetMs;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  /** The CPU time since the first reading. It is never more than the request has really used. */
  get cpuMs(): number {
    return this.#first && this.#last ? this.#last.cpuMs - this.#first.cpuMs : 0;
  }

  /** Whether the machine is too busy to run the child. That is nobody's fault, so the match is played again. */
  get isStarved(): boolean {
    return this.elapsedMs > STARVED_AFTER_MS + 5 * (this.#budgetMs ?? 0);
  }

  judge(reading: Reading): 'timeout' | 'memory' | null {
    this.#sleep = reading.isAsleep && reading.cpuMs === this.#last?.cpuMs ? this.#sleep + 1 : 0;
    this.#first ??= reading;
    this.#last = reading;
    if (this.#budgetMs === null) return null;
    if (reading.memoryMb > this.#mostMb) return 'memory';
    return this.cpuMs > this.#budgetMs + GRACE_MS || this.#sleep > LONGEST_SLEEP ? 'timeout' : null;
  }
}
