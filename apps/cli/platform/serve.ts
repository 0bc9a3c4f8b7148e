import { resolve } from 'node:path';
import { InputError } from '#core/errors.ts';
import type { ServerConfig, ServerDetails, WorkerConfig, WorkerDetails } from '#core/service.ts';
import type { EmbeddedDatabase } from '#store/embedded/embedded.ts';
import { storageOf } from '#store/embedded/storage.ts';
import { print, warn } from '../output.ts';
import { runUntilSignalled } from './signals.ts';
import { Supervised } from './supervised.ts';
import type { ServeOptions } from './welcome.ts';
import { cannotJudge, welcome } from './welcome.ts';

export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, publicUrl, jobs, demo = false, revokeLinks = false } = options;
  const dataFolder = resolve(options.data);
  const server = new Supervised<ServerConfig, ServerDetails>('server');
  const worker = new Supervised<WorkerConfig, WorkerDetails>('worker');
  let embedded: EmbeddedDatabase | undefined;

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
        dataFolder: embedded && dataFolder,
      };

      stopping.throwIfAborted();
      const details = await server.start({ ...config, opening: { demo, revokeLinks } }, (first) => ({
        ...config,
        port: first.port,
      }));
      stopping.throwIfAborted();
      print(welcome(options, details, embedded === undefined ? null : dataFolder));
      // After the server, which has made the tables.
      if (jobs === 0) return;
      const { problem } = await worker.start({ ...services, jobs });
      if (problem !== null) warn(cannotJudge(problem));
    });
  } finally {
    await embedded?.close();
  }
}
