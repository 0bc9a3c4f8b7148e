/** One task's hold on a core. */
export interface Hold {
  /** Lets any urgent task go first. Called between decisions, where a pause costs a strategy nothing. */
  giveWay(): Promise<void> | undefined;
  /** How long it has had the core, pauses aside. */
  heldMs(): number;
}

type Work<Result> = (hold: Hold) => Promise<Result>;

/** Shares a worker's cores. A person's request may take one from a long match, between two decisions. */
export class Cores {
  readonly #urgent: (() => void)[] = [];
  readonly #patient: (() => void)[] = [];
  /** All the work that has been asked for and has not ended. */
  readonly #unfinished = new Set<Promise<unknown>>();
  /** The last work that asked to be alone, until it ends. */
  #solitary: Promise<unknown> | undefined;
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  get free(): number {
    return this.#free;
  }

  hold<Result>(isUrgent: boolean, work: Work<Result>): Promise<Result> {
    const run = (): Promise<Result> => this.#onCore(isUrgent, work);
    return this.#follow(this.#solitary === undefined ? run() : this.#solitary.then(run, run));
  }

  /** Runs once all earlier work has ended, and keeps later work waiting until it has ended itself. */
  holdAlone<Result>(work: Work<Result>): Promise<Result> {
    const result = Promise.allSettled(this.#unfinished).then(() => this.#onCore(false, work));
    this.#solitary = result;
    return this.#follow(result);
  }

  #follow<Result>(result: Promise<Result>): Promise<Result> {
    this.#unfinished.add(result);
    return result.finally(() => {
      this.#unfinished.delete(result);
      if (this.#solitary === result) this.#solitary = undefined;
    });
  }

  async #onCore<Result>(isUrgent: boolean, work: Work<Result>): Promise<Result> {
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
      return await work({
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
