import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// Debian keeps PostgreSQL's server programs and PgBouncer off the PATH.
const DEBIAN = '/usr/lib/postgresql';
const folders = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
  ...process.env.PATH.split(delimiter),
  '/usr/sbin',
];
const find = (...names) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

export const initdb = find('initdb');
export const redisServer = find('redis-server', 'valkey-server');
export const pgbouncer = find('pgbouncer');
export const openssl = find('openssl');
export const chromium = process.env.CHROMIUM ?? find('chromium', 'chromium-browser', 'google-chrome');
export const hasServers = initdb !== undefined && redisServer !== undefined;
