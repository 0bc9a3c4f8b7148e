import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject, vi } from 'vitest';
import { client } from './client.ts';
import { initdb } from './programs.ts';
import { scratch } from './scratch.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BIN = `${ROOT}scripts/joute.mjs`;

// A developer's own settings must never lead a test to their data.
const SETTINGS = /^(DATABASE_URL|REDIS_URL|PORT|JOUTE_(?!BUILD$).*)$/;
export const cleanEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SETTINGS.test(name))),
  LC_MESSAGES: 'C',
  LC_ALL: '',
};

/** Node's flags for the commands that open a database. The benchmarks use none. */
function flagsFor([command]) {
  if (!inject('isShortLived') || !['serve', 'worker', 'link', 'backup', 'restore'].includes(command))
    return [];
  return [...inject('serviceFlags'), '--require', `${ROOT}test/support/pass-flags.cjs`];
}

/** Starts the real command. `node` adds to Node's flags, `flags` replaces the usual ones, and `within` is a command that runs Node. */
export function launch(
  words,
  { env = {}, bin = BIN, flags = flagsFor(words), node = [], within = [], ...options } = {},
) {
  // The benchmarks, and the tests of another installation, start Node as a user does.
  const isUsual = bin === BIN && inject('isShortLived');
  const [program, ...first] = [...within, process.execPath];
  const child = spawn(program, [...first, ...flags, ...node, bin, ...words.map(String)], {
    cwd: ROOT,
    env: { NODE_OPTIONS: isUsual ? inject('nodeOptions') : undefined, ...cleanEnv, ...env },
    ...options,
  });
  return follow(child);
}

/** Gathers what a process prints. `kill` sends it a signal. */
export function follow(child, kill = (signal) => child.kill(signal)) {
  const run = { child, stdout: '', stderr: '', code: undefined };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      run[stream] += text;
    });
  }
  run.ended = once(child, 'close').then(([code]) => Object.assign(run, { code }));
  run.stop = (signal = 'SIGINT') => {
    if (run.code === undefined) kill(signal);
    return run.ended;
  };
  run.printed = async (pattern, stream = 'stdout') => {
    await vi.waitUntil(() => pattern.test(run[stream]) || run.code !== undefined, { timeout: 120_000 });
    const match = pattern.exec(run[stream]);
    if (match === null) throw new Error(`It ended without printing ${pattern}:\n${run.stdout}${run.stderr}`);
    return match;
  };
  return run;
}

export function joute(words, options) {
  return launch(words, options).ended;
}

/** A team's folder with these files. Words are given as a list, or with spaces between them. */
export function desk(files) {
  const cwd = scratch(files);
  const listed = (words) => (Array.isArray(words) ? words : words.split(' '));
  const run = (words, env) => joute(listed(words), { cwd, env });
  return { cwd, run, json: async (words) => JSON.parse((await run([...listed(words), '--json'])).stdout) };
}

/** What an editor would underline in that folder. */
export function typeErrors(cwd) {
  const { stdout, stderr } = spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`], {
    cwd,
    encoding: 'utf8',
  });
  return stdout + stderr;
}

function copyOf(template) {
  const folder = scratch();
  cpSync(inject(template), folder, { recursive: true });
  return folder;
}

/** A new data folder whose database has no tables. */
export const emptyData = () => copyOf('emptyData');
/** A new data folder whose database has its tables, and nothing in them. */
export const migratedData = () => copyOf('migratedData');

/** Give it `data: scratch()` to test a first start from nothing. */
export async function serve({ data, port = 0, words = [], ...options } = {}) {
  data ??= options.env?.DATABASE_URL ? scratch() : migratedData();
  const run = launch(['serve', '--port', port, '--data', data, ...words], options);
  const [, url, printedToken] = await run.printed(/Organizers +(\S+)\/sign-in#(.+)\n/);
  const token = options.env?.JOUTE_ADMIN_TOKEN ?? printedToken;
  const databaseUrl = options.env?.DATABASE_URL || readFileSync(join(data, 'socket-url'), 'utf8');
  return Object.assign(run, {
    data,
    databaseUrl,
    url,
    token,
    port: new URL(url).port,
    ...client(url, token),
  });
}

/**
 * For a test of something other than the database. It takes the machine's PostgreSQL, which needs a fraction of the
 * embedded one's CPU, or else the embedded one. The database ends with the site.
 */
export async function serveOnAnyDatabase({ env, ...options } = {}) {
  if (!initdb) return serve({ env, ...options });
  const postgres = await (await import('./servers.ts')).startMigratedPostgres();
  const site = await serve({ env: { ...env, DATABASE_URL: postgres.url }, ...options }).catch(
    async (error) => {
      await postgres.stop();
      throw error;
    },
  );
  site.ended = site.ended.finally(postgres.stop);
  return site;
}
