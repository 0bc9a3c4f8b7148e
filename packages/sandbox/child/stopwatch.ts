/** The CPU time of this thread alone: V8's helper threads and other processes are not charged. */
function threadCpuMs(): number {
  // Linux updates a thread's total only every few milliseconds, or when asked for the process's.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Windows adds to a thread's time only at its timer's interrupts, 64 times a second. */
const STEP_MS = process.platform === 'win32' ? 1000 / 64 : 0;

/**
 * The strategy's clock. Each run of the strategy is one lap. If the system counts time in steps, a lap
 * is known only to within one step. The strategy is then shown the most that it can have used, and is charged
 * the least. So a strategy that stops when it is shown no time left is never charged more than its budget.
 */
export class Stopwatch {
  readonly #readCpuMs: () => number;
  readonly #stepMs: number;
  #total = 0;
  #startedAt = 0;
  isRunning = false;

  constructor(readCpuMs = threadCpuMs, stepMs = STEP_MS) {
    this.#readCpuMs = readCpuMs;
    this.#stepMs = stepMs;
  }

  /** Starts a lap, and returns the total of the earlier laps. During a lap, it only reads the clock. */
  start(): number {
    if (this.isRunning) return this.read();
    this.isRunning = true;
    this.#startedAt = this.#readCpuMs();
    return this.#total;
  }

  /** Returns the total of all laps, including the present one. Call it only during a lap. */
  read(): number {
    return this.#total + this.#readCpuMs() - this.#startedAt + this.#stepMs;
  }

  /** Ends a lap and gives the time to charge for it, to the microsecond. */
  stop(): number {
    const lap = this.#readCpuMs() - this.#startedAt;
    this.isRunning = false;
    this.#total += lap + this.#stepMs;
    return Math.round(Math.max(0, lap - this.#stepMs) * 1000) / 1000;
  }
}
