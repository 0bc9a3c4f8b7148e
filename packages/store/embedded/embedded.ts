import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { InputError, messageOf } from '#core/errors.ts';
import { CLUSTER, Cluster } from './cluster.ts';
import { Gateway } from './gateway.ts';
import { FolderInUse, lockFolder } from './lock.ts';
import { keepUp } from './upkeep.ts';

export interface EmbeddedDatabase {
  readonly url: string;
  close(): Promise<void>;
}

/** Holds the socket's URL, for this user's other commands. It is true only while the folder is locked. */
const ADDRESS = 'socket-url';

/** Runs PostgreSQL inside this process, on a socket that only this user can reach. */
export async function startEmbedded(dataFolder: string): Promise<EmbeddedDatabase> {
  const unlock = await claimFolder(dataFolder);
  const addressFile = join(dataFolder, ADDRESS);
  // A killed process leaves its own behind.
  await rm(addressFile, { force: true });
  const cluster = new Cluster(dataFolder);
  await cluster.open().catch((error) => {
    unlock();
    throw error;
  });

  // Not in the data folder: a socket's path may be only about 100 bytes long.
  const privateFolder = await mkdtemp(join(tmpdir(), 'joute-'));
  const host = process.platform === 'win32' ? `//./pipe/${basename(privateFolder)}` : privateFolder;
  const gateway = new Gateway(cluster);
  const server = createServer((socket) => gateway.accept(socket)).listen(`${host}/.s.PGSQL.5432`);
  await once(server, 'listening');

  const url = `postgresql://postgres@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(host)}`;
  await writeFile(addressFile, url, { mode: 0o600 });
  const stopping = new AbortController();
  const upkeep = keepUp({ cluster, dataFolder, url, stopping: stopping.signal });

  return {
    url,
    async close() {
      stopping.abort();
      await rm(addressFile, { force: true });
      server.close();
      gateway.close();
      await upkeep;
      await cluster.close();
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
