// What one visitor may hold at the same moment. Rate limits count requests, but not how long or how large they are.
import type { Request, Response } from 'express';
import pLimit, { type LimitFunction } from 'p-limit';
import { LIMITS } from '#core/limits.ts';
import { httpError } from './errors.ts';
import { Holdings } from './holdings.ts';

/** A visitor's other reads wait, and so leave the database and the memory to everyone else. */
const READS_AT_ONCE = 3;
/** A team can try again while its first connection hangs. */
const FILES_ALWAYS_LET_IN = 2;
/** A megabyte, with its envelope. */
const BYTES_PER_UPLOAD = 2 ** 20 + 64 * 1024;

function onData(request: Request, count: (length: number) => void): void {
  // To listen sooner would start the flow before the handler reads it.
  request.once('resume', () => request.on('data', ({ length }: Buffer) => count(length)));
}

export class Shares {
  readonly #readers = new Map<string, { inTurn: LimitFunction; reads: number }>();
  readonly #filesArriving = new Holdings();
  readonly #filesUnstored = new Set<{ readonly holder: string; bytes: number }>();
  readonly #bytesUnread = new Holdings();

  /** A file stays in memory until it is stored, even if its sender has left. */
  async upload(
    holder: string,
    request: Request,
    response: Response,
    answer: () => Promise<void>,
  ): Promise<void> {
    const unstored = [...this.#filesUnstored];
    const total = unstored.reduce((sum, { bytes }) => sum + bytes, 0);
    const own = unstored.filter((file) => file.holder === holder);
    if (total >= LIMITS.unstoredBytes && own.length >= FILES_ALWAYS_LET_IN)
      throw httpError(429, 'rate-limited.unstored');
    const stated = request.headers['content-length'];
    const file = { holder, bytes: Math.min(Number(stated ?? 0), LIMITS.uploadMb * 2 ** 20) };
    if (stated === undefined)
      onData(request, (length) => {
        file.bytes += length;
      });
    if (!response.closed) this.#filesUnstored.add(file);
    // A handler may wait for ever for a body that was cut off.
    response.once('close', () => request.readableEnded || this.#filesUnstored.delete(file));
    try {
      this.#admit(holder, request, response);
      await answer();
    } finally {
      this.#filesUnstored.delete(file);
    }
  }

  /** A file is held in memory while it arrives, however slowly. It counts once more for each further megabyte that has come. */
  #admit(holder: string, request: Request, response: Response): void {
    if (request.complete) return;
    if (this.#filesArriving.total >= LIMITS.uploadsAtOnce) this.#filesArriving.takeBack();
    this.#filesArriving.hold(holder, response);
    let room = BYTES_PER_UPLOAD;
    onData(request, (length) => {
      for (room -= length; room < 0; room += BYTES_PER_UPLOAD) this.#filesArriving.holdOneMore(response);
      while (this.#filesArriving.total > LIMITS.uploadsAtOnce) this.#filesArriving.takeBack();
    });
    request.once('end', () => this.#filesArriving.release(response));
  }

  /** Runs `answer` in its caller's turn. */
  async read(holder: string, response: Response, answer: () => Promise<void>): Promise<void> {
    const reader = this.#readers.get(holder) ?? { inTurn: pLimit(READS_AT_ONCE), reads: 0 };
    this.#readers.set(holder, reader);
    reader.reads++;
    try {
      await reader.inTurn(() => (response.closed ? undefined : answer()));
    } finally {
      if (--reader.reads === 0) this.#readers.delete(holder);
    }
    // An answer is held in memory until it has been read.
    this.#bytesUnread.hold(holder, response, response.writableLength);
    while (this.#bytesUnread.total > LIMITS.unreadBytes) this.#bytesUnread.takeBack();
  }
}
