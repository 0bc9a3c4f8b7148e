import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { withClient } from '#store/client.ts';
import { reachServices } from '#store/services.ts';
import { initdb, openssl, pgbouncer, redisServer } from './programs.ts';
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

/** PostgreSQL and PgBouncer will not run as root. */
function serverHome() {
  const folder = scratch();
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY, cwd: folder } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  return { folder, user };
}

/** PostgreSQL's settings for TLS, with a self-signed certificate for the name `localhost`. */
export function selfSignedTls() {
  const { folder, user } = serverHome();
  const [certificate, key] = [join(folder, 'certificate'), join(folder, 'key')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost'.split(' ');
  execFileSync(openssl, [...request, '-out', certificate, '-keyout', key], { stdio: 'ignore' });
  if (user.uid) for (const file of [certificate, key]) chownSync(file, NOBODY, NOBODY);
  return { ssl: 'on', ssl_cert_file: certificate, ssl_key_file: key };
}

/** A PgBouncer in front of that database, in `session` or `transaction` mode. */
export async function startPooler(databaseUrl, mode, settings = []) {
  const { folder, user } = serverHome();
  const url = new URL(databaseUrl);
  const port = await freePort();
  const lines = [
    '[databases]',
    `* = host=127.0.0.1 port=${url.port} user=${url.username}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    `pool_mode = ${mode}`,
    ...settings,
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${lines.join('\n')}\n`);
  const pooler = server(pgbouncer, [join(folder, 'pgbouncer.ini')], user);
  pooler.start();
  url.port = port;
  await vi.waitFor(() => reachServices({ databaseUrl: url.href }), { timeout: 60_000 });
  return { url: url.href, stop: () => pooler.stop('SIGKILL') };
}

/** A PostgreSQL and a Redis of the test's own, on the loopback address. `settings` are PostgreSQL's. */
export async function startServers(settings = {}) {
  const { folder, user } = serverHome();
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
