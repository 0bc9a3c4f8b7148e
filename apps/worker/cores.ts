/** One task's hold on a core. */
export interface Hold {
  /** Lets any urgent task go first. Called between decisions, where a pause costs a strategy nothing. */
  giveWay(): Promise<void> | undefined;
  /** How long it has had the core, pauses aside. */
  heldMs(): number;
}

/** Shares a worker's cores. A person's request may take one from a long match, between two decisions. */
export class Cores {
  readonly #urgent: (() => void)[] = [];
  readonly #patient: (() => void)[] = [];
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  get free(): number {
    return this.#free;
  }

  async hold(isUrgent: boolean, work: (hold: Hold) => Promise<void>): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resume) => (isUrgent ? this.#urgent : this.#patient).push(resume));

    let since = performance.now();
    const pause = async (): Promise<void> => {
      const pausedAt = performance.now();
      await new Promise<void>((resume) => {
        this.#patient.unshift(resume);
        this.#release();
      });
      since += performance.now() - pausedAt;
    };
    try {
      await work({
        giveWay: () => (isUrgent || this.#urgent.length === 0 ? undefined : pause()),
        heldMs: () => performance.now() - since,
      });
    } finally {
      this.#release();
    }
  }

  #release(): void {
    const next = this.#urgent.shift() ?? this.#patient.shift();
    if (next === undefined) this.#free++;
    else next();
  }
}
