// Making a database takes longer than most test files, so one is made for all of them to copy.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/launcher/root.mjs';

const CACHE = join(ROOT, 'node_modules/.cache/joute-tests');
const INPUTS = ['package-lock.json', 'prisma/migrations/*', 'packages/store/{disk.ts,migrate.ts,embedded/*}'];
const MIGRATE = `import { startEmbedded } from '#store/embedded/embedded.ts';
  import { migrate } from '#store/migrate.ts';
  const { url, close } = await startEmbedded(process.argv[1]);
  await migrate(url).finally(close);`;

/** The vitest `globalSetup`. The data folder is kept between runs, until something that it is made from changes. */
export default async function makeTemplate({ provide }) {
  const hash = createHash('sha256');
  for (const file of globSync(INPUTS, { cwd: ROOT }).sort())
    hash.update(file).update(readFileSync(join(ROOT, file)));
  const folder = join(CACHE, hash.digest('hex'));
  provide('migratedData', folder);
  if (existsSync(folder)) return;

  rmSync(CACHE, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'draft-'));
  // Vitest runs this file without `import.meta.resolve`, which the store needs.
  execFileSync(process.execPath, ['--input-type=module', '-e', MIGRATE, draft], { cwd: ROOT });
  renameSync(draft, folder);
}
