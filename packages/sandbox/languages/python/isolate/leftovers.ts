// Python frees a function's locals as it returns, which for a large tree takes longer than a strategy leaves itself.
// So the functions that look at the clock late in a decision keep their locals until the next one, which pays for freeing
// them. No time goes uncharged, and the memory is counted all along.
import { LIMITS } from '#core/limits.ts';
import type { Machine } from './machine.ts';

/** It is late once half the time is gone, and no more than this is left. Freeing all of Python's memory takes less. */
const LATE_MS = 500;
/** A function that lives for less than this cannot have built much. */
const EVERY_MS = 5;
/** Garbage is left to pile up only while this share of the memory limit is not used. */
const ROOMY = 0.75;

export class Leftovers {
  readonly #machine: Machine;
  readonly #roomyBytes: number;
  /** A frame that outlives its call keeps its locals, and the frames of its callers. */
  readonly #frames: number[] = [];
  #nextLeftMs = -Infinity;
  #hasPausedCollector = false;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#roomyBytes = machine.HEAPU8.length + ROOMY * LIMITS.heapMb * 2 ** 20;
  }

  get isEmpty(): boolean {
    return this.#frames.length === 0;
  }

  /** `budgetMs` is the time that the decision began with. */
  keepDuring<Result>(budgetMs: number, decide: () => Result): Result {
    this.#nextLeftMs = Math.min(budgetMs / 2, LATE_MS);
    try {
      return decide();
    } finally {
      this.#nextLeftMs = -Infinity;
    }
  }

  /** Call it whenever the strategy reads a clock. */
  noteTimeLeft(leftMs: number): void {
    if (leftMs > this.#nextLeftMs) return;
    const { c, HEAPU8 } = this.#machine;
    // There is none during `time.sleep`.
    const thread = c.PyThreadState_GetUnchecked();
    const frame = thread && c.PyThreadState_GetFrame(thread);
    if (frame === 0) return;
    this.#frames.push(frame);
    this.#nextLeftMs = leftMs - EVERY_MS;
    // A tree whose nodes know their parents is freed by the collector, whose pause is just as long.
    if (HEAPU8.length > this.#roomyBytes) this.#resumeCollector();
    else if (c.PyGC_Disable() === 1) this.#hasPausedCollector = true;
  }

  /** It may run the strategy's finalizers, so call it on the strategy's clock. */
  free(collect: () => void): void {
    for (const frame of this.#frames.splice(0)) this.#machine.c.Py_DecRef(frame);
    if (this.#hasPausedCollector) collect();
    this.#resumeCollector();
  }

  #resumeCollector(): void {
    if (this.#hasPausedCollector) this.#machine.c.PyGC_Enable();
    this.#hasPausedCollector = false;
  }
}
