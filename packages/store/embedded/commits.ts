// Waiting for the disk at each commit would double the cost of a short match. So a worker's commits and the
// queue's do not wait: a match can be played again, and the queue is filled again from the rows. But before
// anyone else reads, what workers wrote is forced onto the disk. A result that was shown is thus never played again.
import { APPLICATIONS } from '../connection/settings.ts';
import type { Engine } from './engine.ts';

/** PGlite has no process that writes the log. An empty entry whose last argument is `flush` does so. */
const FLUSH = `SELECT pg_logical_emit_message(false, '', '', true)
  WHERE pg_current_wal_insert_lsn() > pg_current_wal_flush_lsn()`;

/** Decides which commits of the one session wait for the disk. */
export class Commits {
  readonly #engine: Engine;
  #waitsForDisk = true;
  #mayHoldResults = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Readies the session for a transaction of the connection that has this `application_name`. */
  prepareFor(application: string): void {
    const waitsForDisk = application !== APPLICATIONS.worker && application !== APPLICATIONS.queue;
    if (waitsForDisk !== this.#waitsForDisk) this.#engine.command(`SET synchronous_commit = ${waitsForDisk}`);
    this.#waitsForDisk = waitsForDisk;
    // Upkeep is such a reader, so results reach the disk within one of its rounds even if nobody looks.
    if (waitsForDisk && this.#mayHoldResults) {
      this.#engine.command(FLUSH);
      this.#mayHoldResults = false;
    }
    if (application === APPLICATIONS.worker) this.#mayHoldResults = true;
  }
}
