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
 * The strategy's clock. It runs only while the strategy does. Where the system counts in steps, a lap
 * is known only to within one step: the strategy is shown the most that it can have used, and is charged
 * the least. So one that stops when it is shown no time left is never charged more than its budget.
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

  /** Gives the time of the earlier laps. A lap that is running cannot be started again. */
  start(): number {
    if (this.isRunning) return this.read();
    this.isRunning = true;
    this.#startedAt = this.#readCpuMs();
    return this.#total;
  }

  /** The time of all laps so far. Only meaningful during one. */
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
