import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { DIST, deleteUnusedBuilds, holdBuild, inTurn, startBuild } from './builds.mjs';
import { envFor } from './node.mjs';
import { LaunchError, ROOT, say } from './root.mjs';

const SOURCE_FOLDERS = ['apps', 'packages', 'prisma', 'scripts'];
/** The rules page shows the guides to writing a strategy. */
const GUIDES = readdirSync(join(ROOT, 'docs/teams')).filter((name) => name.startsWith('strategy'));
const SOURCE_FILES = ['package.json', 'tsconfig.json', ...GUIDES.sort().map((name) => `docs/teams/${name}`)];
const NOT_SOURCE = /\.test\.ts$|^packages.store.generated/;
const NPM_FLAGS = '--include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
/** Installed as a package, Joute has no lock file, and npm has seen to what it needs to run. */
const isPackage = !existsSync(join(ROOT, 'package-lock.json'));

/** Installs the development tools and generates Prisma's client, if either is due. */
export function prepareTools() {
  return inTurn(async () => {
    install();
    (await import('../build/prisma.mjs')).generateClient();
  });
}

/** The folder of the build that matches the sources. It is made first, if there is none. */
export async function prepareBuild() {
  const folder = join(DIST, hashSources());
  if (isInstalled({ tools: false }) && holdBuild(folder)) return folder;

  await inTurn(() => {
    if (!isPackage) install();
    if (holdBuild(folder)) return;
    // It is made aside, and appears whole in one step.
    const draft = `${folder}.draft`;
    rmSync(draft, { recursive: true, force: true });
    startBuild(draft);
    if (isPackage) buildWithBorrowedTools(draft);
    else build(ROOT, draft);
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
    holdBuild(folder);
    deleteUnusedBuilds();
  });
  return folder;
}

function install() {
  if (isInstalled({ tools: true })) return;
  say('Installing dependencies…');
  npm(`ci ${NPM_FLAGS}`, ROOT);
}

/**
 * @param {string} sources
 * @param {string} folder
 */
function build(sources, folder) {
  say('Building…');
  const { status } = spawnSync(process.execPath, ['scripts/build.mjs', folder], {
    cwd: sources,
    // Under any other value, such as the one that the tests set, the site would get React's slow debugging build.
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) throw new LaunchError('The build failed. Its output is above.');
}

/**
 * A package does not carry the tools, which are several times its size. They are installed beside a
 * copy of its sources, and deleted afterwards.
 * @param {string} folder
 */
function buildWithBorrowedTools(folder) {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'joute-build-'));
  const copy = scratch.path;
  for (const path of [...SOURCE_FOLDERS, ...SOURCE_FILES])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  say('Fetching the tools that build Joute, once…');
  npm(`install ${NPM_FLAGS}`, copy);
  // At the same depth as in the package, so that the source maps' relative paths stay true.
  build(copy, 'dist/draft');
  cpSync(join(copy, 'dist/draft'), folder, { recursive: true });
}

/** Hashes the sources' content, since the files of an unpacked tarball have no true dates. */
function hashSources() {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }),
  )
    .filter((entry) => entry.isFile())
    .map((entry) => relative(ROOT, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
    .filter((path) => !NOT_SOURCE.test(path));
  const hash = createHash('sha256');
  for (const path of [...SOURCE_FILES, ...files.sort()])
    hash.update(path).update(readFileSync(join(ROOT, path)));
  return hash.digest('hex').slice(0, 16);
}

/** @param {{ tools: boolean }} needs */
function isInstalled({ tools }) {
  if (isPackage) return true;
  const present = readLock('node_modules/.package-lock.json');
  return Object.entries(readLock('package-lock.json')).every(
    ([path, { version, optional, dev, devOptional }]) =>
      path === '' || optional || devOptional || (dev && !tools) || present[path]?.version === version,
  );
}

/**
 * @param {string} path
 * @returns {Record<string, { version: string, optional?: true, dev?: true, devOptional?: true }>}
 */
function readLock(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), 'utf8')).packages : {};
}

/**
 * @param {string} words A fixed text. The shell is for Windows, where npm is a batch file.
 * @param {string} cwd
 */
function npm(words, cwd) {
  const { status } = spawnSync(`npm ${words}`, {
    cwd,
    env: envFor(process.execPath),
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) throw new LaunchError(`"npm ${words}" failed. Its output is above.`);
}
