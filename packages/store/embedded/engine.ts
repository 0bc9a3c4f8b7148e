// The one file that knows PGlite's quirks.
import { PGlite, protocol } from '@electric-sql/pglite';
import { messageOf } from '#core/errors.ts';
import { DurableFiles } from './files.ts';
import { ERROR, messages } from './wire.ts';

/** How PostgreSQL leaves a query after an ordinary error. Any other exception is its end. */
const QUERY_ERROR = 100;

/** PGlite starts PostgreSQL with this flag, which turns `fsync` off. */
const NO_SYNC = '-F';

const SETTINGS = [
  // The defaults would keep up to 1 GB of old log files for reuse.
  'min_wal_size=32MB',
  'max_wal_size=64MB',
  // The default is `fdatasync`, which does nothing in Emscripten.
  'wal_sync_method=fsync',
];

/**
 * PGlite swallows the exception with which PostgreSQL aborts, for instance when it cannot write its
 * log. It then answers as if all were well, or loops for ever. This one throws, and stays dead.
 */
export class Engine extends PGlite {
  #isGuarded = false;
  #crash: Error | undefined;

  static async open(folder: string): Promise<Engine> {
    const startParams = [
      ...PGlite.defaultStartParams.filter((word) => word !== NO_SYNC),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ];
    const engine = new Engine({ fs: new DurableFiles(folder), startParams });
    try {
      await engine.waitReady;
      return engine;
    } catch (error) {
      engine.abandon();
      throw error;
    }
  }

  /** Runs a query in PostgreSQL's wire format. PGlite's plain way to do so keeps every answer in memory for ever. */
  answer(query: Uint8Array): Buffer {
    const pieces: Buffer[] = [];
    const onRawData = (piece: Uint8Array): void => void pieces.push(Buffer.from(piece));
    // The query has run by the time this returns its promise, and a failure is thrown below.
    this.execProtocolRawStream(query, { syncToFs: false, onRawData }).catch(() => {});
    if (this.#crash !== undefined) throw this.#crash;
    return Buffer.concat(pieces);
  }

  /** Runs a statement of our own between two transactions, and throws if PostgreSQL refuses it. */
  command(sql: string): void {
    for (const message of messages(this.answer(protocol.serialize.query(sql))))
      if (message[0] === ERROR)
        throw new Error(`${sql}: ${message.toString('utf8', 5).replaceAll('\0', ' ')}`);
  }

  override execProtocolRawSync(message: Uint8Array): Uint8Array {
    if (this.#crash !== undefined) throw this.#crash;
    if (!this.#isGuarded) this.#guard();
    try {
      return super.execProtocolRawSync(message);
    } catch (error) {
      this.#crash ??= new Error(messageOf(error));
      throw this.#crash;
    }
  }

  /** Lets go of the files and writes nothing, as if the process had been killed. The log mends the rest. */
  abandon(): void {
    const files = this.mod?.FS as { streams: unknown[]; close(stream: unknown): void } | undefined;
    for (const stream of files?.streams ?? []) if (stream) files?.close(stream);
    // Emscripten passes PostgreSQL's exit code on to this process.
    process.exitCode = undefined;
  }

  #guard(): void {
    this.#isGuarded = true;
    const postgres = this.Module;
    const step = postgres._PostgresMainLoopOnce;
    postgres._PostgresMainLoopOnce = () => {
      try {
        step();
      } catch (error) {
        if ((error as { status?: number }).status !== QUERY_ERROR) {
          const crash = new Error(messageOf(error));
          const fail = (): never => {
            throw crash;
          };
          // PGlite calls these from its `catch` and its `finally`, which are the only ways out of its loop.
          Object.assign(postgres, { stackRestore: fail, _PostgresSendReadyForQueryIfNecessary: fail });
        }
        throw error;
      }
    };
  }
}
