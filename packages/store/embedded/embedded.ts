import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { InputError, messageOf } from '#core/errors.ts';
import { Gateway } from './gateway.ts';
import { FolderInUse, lockFolder } from './lock.ts';

export interface EmbeddedDatabase {
  readonly url: string;
  close(): Promise<void>;
}

const CLUSTER = 'postgres';
/** Holds the socket's URL, for this user's other commands. It is true only while the folder is locked. */
const ADDRESS = 'socket-url';

/** Runs PostgreSQL inside this process, on a socket that only this user can reach. */
export async function startEmbedded(dataFolder: string): Promise<EmbeddedDatabase> {
  const unlock = await claimFolder(dataFolder);
  const addressFile = join(dataFolder, ADDRESS);
  // A killed process leaves its own behind.
  await rm(addressFile, { force: true });
  const pglite = await openCluster(join(dataFolder, CLUSTER));
  // Every connection shares this session, and BullMQ names its tables without their schema.
  await pglite.exec("SET search_path = public, bullmq; SET timezone = 'UTC'");

  // Not in the data folder: a socket's path may be only about 100 bytes long.
  const privateFolder = await mkdtemp(join(tmpdir(), 'joute-'));
  const host = process.platform === 'win32' ? `//./pipe/${basename(privateFolder)}` : privateFolder;
  const gateway = new Gateway(pglite);
  const server = createServer((socket) => gateway.accept(socket)).listen(`${host}/.s.PGSQL.5432`);
  await once(server, 'listening');

  const url = `postgresql://postgres@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(host)}`;
  await writeFile(addressFile, url, { mode: 0o600 });

  return {
    url,
    async close() {
      await rm(addressFile, { force: true });
      server.close();
      gateway.close();
      await pglite.close();
      await rm(privateFolder, { recursive: true, force: true });
      unlock();
    },
  };
}

/** The database that a folder already has: through the Joute that runs it, or else started here. */
export async function joinEmbedded(dataFolder: string): Promise<EmbeddedDatabase> {
  if (!existsSync(join(dataFolder, CLUSTER))) {
    throw new InputError(
      `There is no Joute data in ${dataFolder}. Give its folder with --data, or set DATABASE_URL.`,
    );
  }
  try {
    return await startEmbedded(dataFolder);
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
  }
  const addressFile = join(dataFolder, ADDRESS);
  const url = existsSync(addressFile) ? await readFile(addressFile, 'utf8') : '';
  if (url === '')
    throw new InputError(`The Joute in ${dataFolder} is starting or stopping. Try again in a moment.`);
  return { url, close: async () => {} };
}

async function claimFolder(folder: string): Promise<() => void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return lockFolder(folder);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot use ${folder} as the data folder: ${messageOf(error)}`);
  }
}

async function openCluster(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) {
    // Made aside, so that an interrupted first start leaves nothing half made.
    const draft = `${folder}.new`;
    await rm(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    await rename(draft, folder);
  }
  return PGlite.create(folder).catch((error) => {
    throw new InputError(
      `Cannot open the database in ${folder} (${messageOf(error)}). If it is damaged, restore a backup into a new folder.`,
    );
  });
}
