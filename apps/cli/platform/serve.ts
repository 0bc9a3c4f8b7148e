import { resolve } from 'node:path';
import { InputError } from '#core/errors.ts';
import type { ServerConfig, ServerDetails, ServiceName, WorkerConfig, WorkerDetails } from '#core/service.ts';
import type { EmbeddedDatabase } from '#store/embedded/embedded.ts';
import { storageOf } from '#store/embedded/storage.ts';
import { print, warn } from '../output.ts';
import { runUntilSignalled } from './signals.ts';
import { type Fork, Supervised } from './supervised.ts';
import { cannotJudge, type ServeOptions, welcome } from './welcome.ts';

/** The parts of `serve` that `npm run dev` replaces. */
export interface Development {
  readonly fork: Fork;
  /** Listens in front of the server, and returns its own port. It calls `restart` when the code has changed. */
  listen(serverPort: number, restart: (names: ServiceName[]) => Promise<void>): Promise<number>;
}

/** Only a count is taken. Express would also take `true`, with which any visitor could choose their address. */
function readTrustedProxies(): number {
  const text = process.env.JOUTE_TRUST_PROXY?.trim() || '0';
  if (/^\d{1,2}$/.test(text)) return Number(text);
  throw new InputError(
    `JOUTE_TRUST_PROXY must be the number of proxies in front of Joute, such as 1, and not ${JSON.stringify(text)}.`,
  );
}

export async function serve(options: ServeOptions, development?: Development): Promise<void> {
  const { host, port } = development ? { host: '127.0.0.1', port: 0 } : options;
  const { publicUrl, jobs, demo = false, revokeLinks = false } = options;
  const trustedProxies = readTrustedProxies();
  const dataFolder = resolve(options.data);
  const server = new Supervised<ServerConfig, ServerDetails>('server', development);
  const worker = new Supervised<WorkerConfig, WorkerDetails>('worker', development);
  let embedded: EmbeddedDatabase | undefined;
  const restart = async (names: ServiceName[]): Promise<void> => {
    const results = await Promise.allSettled(names.map((name) => ({ server, worker })[name].restart()));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  };

  try {
    await runUntilSignalled([server, worker], async (stopping) => {
      let databaseUrl = process.env.DATABASE_URL;
      if (databaseUrl === undefined) {
        embedded = await (await import('#store/embedded/embedded.ts')).startEmbedded(dataFolder);
        databaseUrl = embedded.url;
        // A start writes: the migrations, the queue's tables and the organizers' new link.
        if (storageOf(dataFolder) === 'full')
          throw new InputError('Joute cannot start on a full disk. Make room, then start it again.');
      }
      const services = { databaseUrl, redisUrl: process.env.REDIS_URL, gameFolders: options.game };
      const config = {
        ...services,
        host,
        port,
        publicUrl,
        adminToken: process.env.JOUTE_ADMIN_TOKEN,
        trustedProxies,
        dataFolder: embedded && dataFolder,
      };

      stopping.throwIfAborted();
      const details = await server.start({ ...config, opening: { demo, revokeLinks } }, (first) => ({
        ...config,
        port: first.port,
      }));
      stopping.throwIfAborted();
      const sitePort = (await development?.listen(details.port, restart)) ?? details.port;
      print(welcome(options, { ...details, port: sitePort }, embedded === undefined ? null : dataFolder));
      // The worker starts after the server, which has made the tables.
      if (jobs === 0) return;
      const { problem } = await worker.start({ ...services, jobs });
      if (problem !== null) warn(cannotJudge(problem));
    });
  } finally {
    await embedded?.close();
  }
}
