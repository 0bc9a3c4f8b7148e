// Node accepts one new connection at each turn of its event loop. In a rush, work on the earlier uploads
// makes those turns long, so a later upload would wait unseen and be given too late a time of arrival.
import type { Server } from 'node:net';
import { setImmediate } from 'node:timers/promises';

/** Work is put off for no longer than this at a time, so that a stream of connections cannot stop it. */
const LONGEST_RUSH_MS = 250;

/** Tells other work when to wait, because connections are queueing to come in. */
export class ConnectionRush {
  #hasNewcomer = false;
  #rush: Promise<void> | undefined;

  watch(server: Server): void {
    server.on('connection', () => {
      this.#hasNewcomer = true;
      this.#rush ??= this.#untilEmpty();
    });
  }

  /** Gives nothing if there is no reason to wait. */
  readonly giveWay = (): Promise<void> | undefined => this.#rush;

  async #untilEmpty(): Promise<void> {
    const end = performance.now() + LONGEST_RUSH_MS;
    // This ends the turn that accepted the first connection. Each later wait is one whole turn.
    await setImmediate();
    while (this.#hasNewcomer && performance.now() < end) {
      this.#hasNewcomer = false;
      await setImmediate();
    }
    this.#rush = undefined;
  }
}
