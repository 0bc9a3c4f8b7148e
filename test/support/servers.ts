import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject, vi } from 'vitest';
import { withClient } from '#store/client.ts';
import { reachServices } from '#store/services.ts';
import { handOver, MIGRATED } from './postgres.ts';
import { initdb, openssl, pgbouncer, redisServer } from './programs.ts';
import { freePort, scratch } from './scratch.ts';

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

/** PostgreSQL's settings for TLS, with a self-signed certificate for the name `localhost`. */
export function selfSignedTls() {
  const folder = scratch();
  const [certificate, key] = [join(folder, 'certificate'), join(folder, 'key')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost'.split(' ');
  execFileSync(openssl, [...request, '-out', certificate, '-keyout', key], { stdio: 'ignore' });
  handOver(folder);
  return { ssl: 'on', ssl_cert_file: certificate, ssl_key_file: key };
}

/** A PgBouncer in front of that database, in `session` or `transaction` mode. */
export async function startPooler(databaseUrl, mode, settings = []) {
  const folder = scratch();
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
  const pooler = server(pgbouncer, [join(folder, 'pgbouncer.ini')], handOver(folder));
  pooler.start();
  url.port = port;
  await vi.waitFor(() => reachServices({ databaseUrl: url.href }), { timeout: 60_000 });
  return { url: url.href, stop: () => pooler.stop('SIGKILL') };
}

/** A PostgreSQL on the loopback address, not yet started. `urlOf` gives the address of one of its databases. */
async function makePostgres(settings) {
  const data = scratch();
  cpSync(inject('cluster'), data, { recursive: true });
  chmodSync(data, 0o700);
  const port = await freePort();
  // No test cuts the power under it, so it need not wait for the disk.
  const flags = Object.entries({ timezone: TIME_ZONE, fsync: 'off', ...settings }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  const words = ['-D', data, '-p', port, '-h', '127.0.0.1', '-k', '', ...flags];
  return {
    ...server(join(dirname(initdb), 'postgres'), words, handOver(data)),
    urlOf: (name) => `postgresql://joute@127.0.0.1:${port}/${name}`,
  };
}

/** A PostgreSQL whose database has Joute's tables, and nothing in them. */
export async function startMigratedPostgres() {
  const postgres = await makePostgres();
  const url = postgres.urlOf(MIGRATED);
  postgres.start();
  await vi.waitFor(() => withClient(url, async () => {}), { timeout: 60_000 });
  return { url, stop: () => postgres.stop('SIGQUIT') };
}

/** A PostgreSQL and a Redis of the test's own, on the loopback address. `settings` are PostgreSQL's. */
export async function startServers(settings = {}) {
  const postgres = await makePostgres(settings);
  const redisPort = await freePort();
  const redis = server(redisServer, ['--port', redisPort, '--bind', '127.0.0.1', '--save', ''], {
    cwd: scratch(),
  });

  const databaseUrl = postgres.urlOf('postgres');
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
      return postgres.urlOf(name);
    },
    env: { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl },
    postgres,
    redis,
    stop: () => Promise.all([postgres.stop('SIGINT'), redis.stop('SIGKILL')]),
  };
}
