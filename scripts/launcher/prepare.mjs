import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { envFor } from './node.mjs';
import { LaunchError, ROOT, say } from './root.mjs';

const SOURCE_FOLDERS = ['apps', 'packages', 'prisma', 'scripts'];
const SOURCE_FILES = ['package.json', 'docs/strategy.md', 'docs/strategy.fr.md'];
const NOT_SOURCE = /\.test\.ts$|^packages.store.generated/;
const STAMP = join(ROOT, 'dist', 'stamp');

/**
 * Installs and builds, if either is due.
 * @param {{ tools: boolean }} needs
 */
export async function prepare({ tools }) {
  // The teams' kit comes built, with no sources.
  if (!existsSync(join(ROOT, 'apps'))) return;
  const sources = hashSources();
  const isBuilt = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources;
  if (isInstalled(tools) && isBuilt()) return;

  const unlock = await waitForTurn();
  if (!isInstalled(tools)) {
    say('Installing dependencies…');
    run('npm ci --include=dev --no-audit --no-fund --loglevel=error');
  }
  if (!isBuilt()) {
    say('Building…');
    rmSync(STAMP, { force: true });
    run('node scripts/build.mjs');
    writeFileSync(STAMP, sources);
  }
  unlock();
}

/** By content, since an unpacked tarball has no true dates. */
function hashSources() {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }),
  )
    .filter((entry) => entry.isFile())
    .map((entry) => relative(ROOT, join(entry.parentPath, entry.name)))
    .filter((path) => !NOT_SOURCE.test(path));
  const hash = createHash('sha256');
  for (const path of [...SOURCE_FILES, ...files.sort()])
    hash.update(path).update(readFileSync(join(ROOT, path)));
  return hash.digest('hex');
}

/** @param {boolean} tools */
function isInstalled(tools) {
  // Installed as a package, Joute has no lock file, and npm has seen to its dependencies.
  const wanted = readLock('package-lock.json');
  if (wanted === null) return true;
  const present = readLock('node_modules/.package-lock.json') ?? {};
  return Object.entries(wanted).every(
    ([path, { version, optional, dev, devOptional }]) =>
      path === '' || optional || devOptional || (dev && !tools) || present[path]?.version === version,
  );
}

/**
 * @param {string} path
 * @returns {Record<string, { version: string, optional?: true, dev?: true, devOptional?: true }> | null}
 */
function readLock(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), 'utf8')).packages : null;
}

/** Two commands started together must not build over each other. SQLite's lock dies with its holder. */
async function waitForTurn() {
  const { DatabaseSync } = await import('node:sqlite');
  try {
    mkdirSync(join(ROOT, 'dist'), { recursive: true });
    const lock = new DatabaseSync(join(ROOT, 'dist', 'lock'), { timeout: 600_000 });
    lock.exec('BEGIN EXCLUSIVE');
    return () => lock.close();
  } catch (error) {
    throw new LaunchError(
      `Joute must first build itself in ${ROOT}. Run it once as that folder's owner. (${error})`,
    );
  }
}

/** @param {string} command A fixed text. The shell is for Windows, where npm is a batch file. */
function run(command) {
  const { status } = spawnSync(command, {
    cwd: ROOT,
    env: envFor(process.execPath),
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) throw new LaunchError(`"${command}" failed. Its output is above.`);
}
