// Making a database takes longer than most test files, so one of each kind is made for all of them to copy.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempDisposableSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../../scripts/launcher/root.mjs';
import { handOver, MIGRATED } from './postgres.ts';
import { initdb } from './programs.ts';

const CACHE = join(ROOT, 'node_modules/.cache/joute-tests');
const INPUTS = [
  'package-lock.json',
  'prisma/migrations/*',
  'packages/store/{disk.ts,migrate.ts,embedded/*}',
  'test/support/template.ts',
];
const MAKE_EMBEDDED = `import { cpSync } from 'node:fs';
  import { startEmbedded } from '#store/embedded/embedded.ts';
  import { migrate } from '#store/migrate.ts';
  const [empty, migrated] = ['/empty', '/migrated'].map((name) => process.argv[1] + name);
  await (await startEmbedded(empty)).close();
  cpSync(empty, migrated, { recursive: true });
  const { url, close } = await startEmbedded(migrated);
  await migrate(url).finally(close);`;
const MIGRATE = `import { migrate } from '#store/migrate.ts';
  await migrate(process.argv[1]);`;

/** Vitest runs this file without `import.meta.resolve`, which the store needs. */
const run = (script, word) =>
  execFileSync(process.execPath, ['--liftoff-only', '--input-type=module', '-e', script, word], {
    cwd: ROOT,
  });

/** PostgreSQL's files, with an empty database `postgres` and one that has Joute's tables. */
function makeCluster(destination) {
  // PostgreSQL's user may not be able to reach the checkout.
  using home = mkdtempDisposableSync(join(tmpdir(), 'joute-test-'));
  const user = handOver(home.path);
  const data = join(home.path, 'data');
  const call = (program, ...words) =>
    execFileSync(join(dirname(initdb), program), words, { ...user, stdio: ['ignore', 'ignore', 'inherit'] });
  const locale = ['-E', 'UTF8', '--no-locale'];
  call('initdb', '-D', data, '-U', 'joute', '-A', 'trust', ...locale, '--no-sync', '--wal-segsize=1');
  call('pg_ctl', 'start', '-D', data, '-l', join(home.path, 'log'), '-o', `-F -h '' -k '${home.path}'`);
  try {
    call('createdb', '-h', home.path, '-U', 'joute', MIGRATED);
    run(MIGRATE, `postgresql://joute@localhost/${MIGRATED}?host=${encodeURIComponent(home.path)}`);
  } finally {
    call('pg_ctl', 'stop', '-D', data);
  }
  cpSync(data, destination, { recursive: true });
}

/** The vitest `globalSetup`. The folders are kept between runs, until something that they are made from changes. */
export default async function makeTemplates({ provide }) {
  const hash = createHash('sha256').update(initdb ? execFileSync(initdb, ['--version']) : '');
  for (const file of globSync(INPUTS, { cwd: ROOT }).sort())
    hash.update(file).update(readFileSync(join(ROOT, file)));
  const key = hash.digest('hex');
  const folder = join(CACHE, key);
  provide('emptyData', join(folder, 'empty'));
  provide('migratedData', join(folder, 'migrated'));
  provide('cluster', join(folder, 'cluster'));
  if (existsSync(folder)) return;

  // Another run in this checkout may be making the same.
  mkdirSync(CACHE, { recursive: true });
  for (const name of readdirSync(CACHE))
    if (!name.startsWith(key)) rmSync(join(CACHE, name), { recursive: true, force: true });
  const draft = mkdtempSync(`${folder}-draft-`);
  run(MAKE_EMBEDDED, draft);
  if (initdb) makeCluster(join(draft, 'cluster'));
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
}
