import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

// Debian keeps PostgreSQL's server programs, PgBouncer and nginx off the PATH.
const DEBIAN = '/usr/lib/postgresql';
const folders = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
  ...process.env.PATH.split(delimiter),
  '/usr/sbin',
];
const find = (...names) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

/** The trial is in a namespace of its own, which vanishes with it. */
const mayMount = () =>
  spawnSync('unshare', ['--mount', 'mount', '-t', 'tmpfs', 'tmpfs', tmpdir()]).status === 0;

export const initdb = find('initdb');
export const redisServer = find('redis-server', 'valkey-server');
export const pgbouncer = find('pgbouncer');
export const nginx = find('nginx');
export const openssl = find('openssl');
export const ip = find('ip');
/** Only root may mount, and not in every container. */
export const canMount = process.platform === 'linux' && mayMount();
export const canCutPower = canMount && existsSync('/dev/loop-control') && find('mkfs.ext4') !== undefined;
/** `ip netns` mounts each namespace that it makes. */
export const canCutNetwork =
  canMount &&
  ip !== undefined &&
  spawnSync('unshare', ['--net', ip, 'link', 'add', 'type', 'veth']).status === 0;
/** The headless shell is the same engine without the browser's own windows, and is much cheaper. */
export const chromium =
  process.env.CHROMIUM ?? find('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
export const hasServers = initdb !== undefined && redisServer !== undefined;
