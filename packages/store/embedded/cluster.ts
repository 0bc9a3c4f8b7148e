import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '#core/errors.ts';
import { syncTree } from '../disk.ts';
import { Commits } from './commits.ts';
import { Engine } from './engine.ts';
import { describeStorage, freeBytes, storageOf, WORKING_BYTES } from './storage.ts';

export const CLUSTER = 'postgres';
/** The major version of PostgreSQL in the PGlite that package.json names. */
const POSTGRES_MAJOR = '19';

/** PostgreSQL's files in a data folder, and the one session that is open on them. */
export class Cluster {
  readonly #dataFolder: string;
  /** `null` until it is opened, and after a crash. */
  #engine: Engine | null = null;
  #commits: Commits | null = null;
  #isReadOnly = false;

  constructor(dataFolder: string) {
    this.#dataFolder = dataFolder;
  }

  get isOpen(): boolean {
    return this.#engine !== null;
  }

  /** After a crash, PostgreSQL replays its log here, so that nothing which was committed is lost. */
  async open(): Promise<void> {
    const folder = join(this.#dataFolder, CLUSTER);
    if (freeBytes(this.#dataFolder) < WORKING_BYTES)
      throw new InputError(describeStorage('full', this.#dataFolder));
    if (!existsSync(folder)) await this.#create(folder);
    await requireSameVersion(folder);
    const engine = await openDurably(folder).catch((error) => {
      throw new InputError(
        `Cannot open the database in ${folder} (${messageOf(error)}). If it is damaged, restore a backup into a new folder.`,
      );
    });
    // Every connection shares this session, and BullMQ names its tables without their schema.
    await engine.exec("SET search_path = public, bullmq; SET timezone = 'UTC'");
    this.#engine = engine;
    this.#commits = new Commits(engine);
    this.#isReadOnly = false;
  }

  /**
   * Answers a query in PostgreSQL's wire format. It gives `null` if the database has crashed.
   * `begunBy` is given with a transaction's first query, and is its connection's `application_name`.
   */
  run(query: Uint8Array, begunBy?: string): Buffer | null {
    const engine = this.#engine;
    if (engine === null) return null;
    try {
      if (begunBy !== undefined) {
        this.#refuseWritesIfFull(engine);
        this.#commits?.prepareFor(begunBy);
      }
      return engine.answer(query);
    } catch (error) {
      this.#engine = null;
      engine.abandon();
      console.warn(`The embedded database stopped (${messageOf(error)}). It will be opened again.`);
      return null;
    }
  }

  async close(): Promise<void> {
    const engine = this.#engine;
    this.#engine = null;
    // Closing writes a checkpoint. Without room for one, the next start replays the log.
    if (freeBytes(this.#dataFolder) < WORKING_BYTES) engine?.abandon();
    else await engine?.close();
  }

  /** The disk is asked before each transaction, since another program can fill it at any moment. */
  #refuseWritesIfFull(engine: Engine): void {
    const isFull = storageOf(this.#dataFolder) === 'full';
    if (isFull === this.#isReadOnly) return;
    engine.command(`SET default_transaction_read_only = ${isFull}`);
    this.#isReadOnly = isFull;
  }

  /** The database is made in another folder and then moved, so an interrupted start leaves nothing half made. */
  async #create(folder: string): Promise<void> {
    const draft = `${folder}.new`;
    await rm(draft, { recursive: true, force: true });
    if (storageOf(this.#dataFolder) === 'full')
      throw new InputError(describeStorage('full', this.#dataFolder));
    await (await Engine.open(draft)).close();
    await syncTree(draft);
    await rename(draft, folder);
  }
}

async function openDurably(folder: string): Promise<Engine> {
  // A power cut can leave PostgreSQL's own lock half written, and it then refuses to start. We hold the folder's.
  await rm(join(folder, 'postmaster.pid'), { force: true });
  // PostgreSQL takes what it finds to be on the disk. That is false of a fresh copy, and of an earlier Joute's files.
  await syncTree(folder);
  return Engine.open(folder);
}

async function requireSameVersion(folder: string): Promise<void> {
  const file = join(folder, 'PG_VERSION');
  if (!existsSync(file)) return;
  const major = (await readFile(file, 'utf8')).trim();
  // Anything but a number is damage, which PostgreSQL reports.
  if (major === POSTGRES_MAJOR || !/^\d+$/.test(major)) return;
  throw new InputError(
    `The database in ${folder} was made by PostgreSQL ${major}, and this Joute has PostgreSQL ${POSTGRES_MAJOR}, which cannot open it. Nothing was changed. ` +
      (Number(major) < Number(POSTGRES_MAJOR)
        ? 'Run "joute backup FILE" with the Joute that made it, then "joute restore FILE --data NEW_FOLDER" with this one.'
        : 'Update this Joute, or go on using the one that made it.'),
  );
}
