// What one visitor may hold at the same moment. Rate limits count requests, but not how long or how large they are.
import type { Request, Response } from 'express';
import pLimit, { type LimitFunction } from 'p-limit';
import { LIMITS } from '#core/limits.ts';
import type { Caller } from './caller.ts';
import { httpError } from './errors.ts';

/** A visitor's other reads wait, and so leave the database and the memory to everyone else. */
const READS_AT_ONCE = 3;

/** A figure for each address, to which a response adds until it is closed. */
class Tally {
  readonly #sums = new Map<string | undefined, number>();

  of({ ip }: Request): number {
    return this.#sums.get(ip) ?? 0;
  }

  hold({ ip }: Request, response: Response, amount: number): void {
    if (response.closed) return;
    const add = (step: number): void => {
      const sum = (this.#sums.get(ip) ?? 0) + step;
      if (sum === 0) this.#sums.delete(ip);
      else this.#sums.set(ip, sum);
    };
    add(amount);
    response.once('close', () => add(-amount));
  }
}

export class Shares {
  readonly #readers = new Map<string, { inTurn: LimitFunction; reads: number }>();
  readonly #filesArriving = new Tally();
  readonly #bytesUnread = new Tally();

  /** A file is held in memory while it arrives, however slowly. */
  admitUpload(request: Request, response: Response): void {
    const limit = LIMITS.uploadsAtOncePerAddress;
    if (this.#filesArriving.of(request) >= limit) throw httpError(429, 'rate-limited.sending', { limit });
    this.#filesArriving.hold(request, response, 1);
  }

  /** Runs `answer` in its caller's turn. An answer is held in memory until it has been read. */
  async read(
    { team }: Caller,
    request: Request,
    response: Response,
    answer: () => Promise<void>,
  ): Promise<void> {
    const key = team === null ? `address ${request.ip}` : `team ${team.id}`;
    const reader = this.#readers.get(key) ?? { inTurn: pLimit(READS_AT_ONCE), reads: 0 };
    this.#readers.set(key, reader);
    reader.reads++;
    try {
      await reader.inTurn(async () => {
        if (response.closed) return;
        if (this.#bytesUnread.of(request) >= LIMITS.unreadPerAddressBytes)
          throw httpError(429, 'rate-limited.unread');
        await answer();
        this.#bytesUnread.hold(request, response, response.writableLength);
      });
    } finally {
      if (--reader.reads === 0) this.#readers.delete(key);
    }
  }
}
