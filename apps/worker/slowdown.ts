/** In a shorter decision, most of the elapsed time is the pipe's. */
const SHORTEST_MS = 10;
const WINDOW_MS = 60_000;
/** With less thought than this to go by, one hiccup would set off the warning. */
const LEAST_CPU_MS = 2000;

/** Measures how long a worker's decisions wait for a core. No verdict depends on it. */
export class SlowdownMeter {
  #recent: { at: number; cpuMs: number; elapsedMs: number }[] = [];

  note(cpuMs: number, elapsedMs: number): void {
    if (cpuMs >= SHORTEST_MS) this.#recent.push({ at: performance.now(), cpuMs, elapsedMs });
  }

  /** The last minute's elapsed time divided by its CPU time, to one decimal place. It is `null` if too little was judged. */
  slowdown(): number | null {
    const since = performance.now() - WINDOW_MS;
    this.#recent = this.#recent.filter(({ at }) => at > since);
    const cpuMs = this.#recent.reduce((sum, each) => sum + each.cpuMs, 0);
    const elapsedMs = this.#recent.reduce((sum, each) => sum + each.elapsedMs, 0);
    return cpuMs < LEAST_CPU_MS ? null : Math.round((10 * elapsedMs) / cpuMs) / 10;
  }
}
