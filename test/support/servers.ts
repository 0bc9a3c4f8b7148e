import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { withClient } from '#store/client.ts';
import { reachServices } from '#store/services.ts';
import { initdb, redisServer } from './programs.ts';
import { freePort, scratch } from './scratch.ts';

const NOBODY = 65_534;
/** Not UTC, and not a whole number of hours from it, so that SQL which depends on the zone fails a test. */
const TIME_ZONE = 'America/St_Johns';

function server(program, programArguments, options) {
  let child;
  return {
    start() {
      child = spawn(program, programArguments, { stdio: 'ignore', ...options });
    },
    async stop(signal) {
      if (child.kill(signal)) await once(child, 'exit');
    },
  };
}

/** A PostgreSQL and a Redis of the test's own, on the loopback address. `settings` are PostgreSQL's. */
export async function startServers(settings = {}) {
  const folder = scratch();
  // PostgreSQL will not run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY, cwd: folder } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const data = join(folder, 'data');
  execFileSync(
    initdb,
    ['-D', data, '-U', 'joute', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    user,
  );

  const [postgresPort, redisPort] = [await freePort(), await freePort()];
  const postgres = server(
    join(dirname(initdb), 'postgres'),
    [
      '-D',
      data,
      '-p',
      postgresPort,
      '-h',
      '127.0.0.1',
      '-k',
      '',
      ...Object.entries({ timezone: TIME_ZONE, ...settings }).map(([name, value]) => `--${name}=${value}`),
    ],
    user,
  );
  const redis = server(redisServer, ['--port', redisPort, '--bind', '127.0.0.1', '--save', ''], {
    cwd: folder,
  });

  const databaseUrl = `postgresql://joute@127.0.0.1:${postgresPort}/postgres`;
  const redisUrl = `redis://127.0.0.1:${redisPort}`;
  function start() {
    postgres.start();
    redis.start();
    return vi.waitFor(() => reachServices({ databaseUrl, redisUrl }), { timeout: 60_000 });
  }
  await start();
  let databases = 0;
  return {
    start,
    /** Gives the address of an empty database. */
    async newDatabase(name = `database_${++databases}`) {
      await withClient(databaseUrl, (client) => client.query(`CREATE DATABASE ${name}`));
      return databaseUrl.replace(/postgres$/, name);
    },
    env: { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl },
    postgres,
    redis,
    stop: () => Promise.all([postgres.stop('SIGINT'), redis.stop('SIGKILL')]),
  };
}
