import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { InputError, messageOf } from '#core/errors.ts';
import { Gateway } from './gateway.ts';
import { lockFolder } from './lock.ts';

export interface EmbeddedDatabase {
  readonly url: string;
  close(): Promise<void>;
}

/** Runs PostgreSQL inside this process, on a socket that only this user can reach. */
export async function startEmbedded(dataFolder: string): Promise<EmbeddedDatabase> {
  const unlock = await claimFolder(dataFolder);
  const pglite = await openCluster(join(dataFolder, 'postgres'));
  // Every connection shares this session, and BullMQ names its tables without their schema.
  await pglite.exec("SET search_path = public, bullmq; SET timezone = 'UTC'");

  // Not in the data folder: a socket's path may be only about 100 bytes long.
  const privateFolder = await mkdtemp(join(tmpdir(), 'joute-'));
  const host = process.platform === 'win32' ? `//./pipe/${basename(privateFolder)}` : privateFolder;
  const gateway = new Gateway(pglite);
  const server = createServer((socket) => gateway.accept(socket)).listen(`${host}/.s.PGSQL.5432`);
  await once(server, 'listening');

  return {
    url: `postgresql://postgres@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(host)}`,
    async close() {
      server.close();
      gateway.close();
      await pglite.close();
      await rm(privateFolder, { recursive: true, force: true });
      unlock();
    },
  };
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
  return PGlite.create(folder);
}
