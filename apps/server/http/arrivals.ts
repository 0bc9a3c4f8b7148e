// An upload counts from the moment its request arrived, however long it then waits for the database.
import { LIMITS } from '#core/limits.ts';

/** Who sent the request. A tournament's start has no team, so it is ordered against every team's uploads. */
export interface Sender {
  readonly contestId: number;
  readonly teamId?: number;
}

/** A request that has reached the server, and has not been stored or refused yet. */
export class Arrival {
  readonly at = new Date();
  /** It gives `null` if the request ended before its sender was known. */
  readonly sender = Promise.withResolvers<Sender | null>();
  readonly left = Promise.withResolvers<void>();

  leave(): void {
    this.sender.resolve(null);
    this.left.resolve();
  }
}

/** Keeps a team's uploads in their order of arrival, and on the right side of a tournament's start. */
export class Arrivals {
  /** Oldest first. */
  readonly #present = new Set<Arrival>();

  /** Notes a request's arrival. Later requests may wait for it, so the caller must always call `leave`. */
  arrive(): Arrival {
    const arrival = new Arrival();
    this.#present.add(arrival);
    void arrival.left.promise.then(() => this.#present.delete(arrival));
    return arrival;
  }

  /**
   * Reads the request's body, then runs `work` once those that arrived earlier have left. A body that
   * takes too long loses the request its place: it arrives again when the body has ended.
   */
  async inTurn<Body, Result>(
    first: Arrival,
    sender: Sender,
    read: () => Promise<Body>,
    work: (body: Body, at: Date) => Promise<Result>,
  ): Promise<Result> {
    let arrival = first;
    try {
      arrival.sender.resolve(sender);
      const timer = setTimeout(() => first.leave(), LIMITS.uploadBodyMs);
      const body = await read().finally(() => clearTimeout(timer));
      if (!this.#present.has(arrival)) arrival = this.arrive();
      arrival.sender.resolve(sender);

      const line = [...this.#present];
      await waitFor(line.slice(0, line.indexOf(arrival)), sender);
      return await work(body, arrival.at);
    } finally {
      arrival.leave();
    }
  }

  /** Waits for a contest's uploads that arrived before that moment. */
  settledBefore(moment: Date, contestId: number): Promise<void> {
    return waitFor(
      [...this.#present].filter(({ at }) => at < moment),
      { contestId },
    );
  }
}

async function waitFor(earlier: readonly Arrival[], { contestId, teamId }: Sender): Promise<void> {
  for (const arrival of earlier) {
    const other = await arrival.sender.promise;
    const sharesTeam = teamId === undefined || other?.teamId === undefined || other.teamId === teamId;
    if (other?.contestId === contestId && sharesTeam) await arrival.left.promise;
  }
}
