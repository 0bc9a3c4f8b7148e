/** The CPU time of this thread alone: V8's helper threads and other processes are not charged. */
function threadCpuMs(): number {
  // Linux updates a thread's total only every few milliseconds, or when asked for the process's.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** The strategy's clock. It runs only while the strategy does. */
export class Stopwatch {
  #total = 0;
  #startedAt = 0;
  isRunning = false;

  /** Gives the time of the earlier laps. A lap that is running cannot be started again. */
  start(): number {
    if (this.isRunning) return this.read();
    this.isRunning = true;
    this.#startedAt = threadCpuMs();
    return this.#total;
  }

  /** The time of all laps so far. Only meaningful during one. */
  read(): number {
    return this.#total + threadCpuMs() - this.#startedAt;
  }

  /** Ends a lap and gives its time, to the microsecond. */
  stop(): number {
    const lap = threadCpuMs() - this.#startedAt;
    this.isRunning = false;
    this.#total += lap;
    return Math.round(lap * 1000) / 1000;
  }
}
