// Each build has a folder of its own in dist/, which is deleted only once no process uses it.
// The locks are SQLite's, which are Node's only way to a lock that dies with its holder.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LaunchError, ROOT } from './root.mjs';

export const DIST = join(ROOT, 'dist');
const TURN = 'lock';
const IN_USE = 'in-use';
const SQLITE_BUSY = 5;

const { DatabaseSync } = loadSqlite();
/** A lock would end if it were garbage collected. */
const held = new Set();

/** Early versions of Node 24 warn that it is experimental, which would be printed by every command. */
function loadSqlite() {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const sqlite = process.getBuiltinModule('node:sqlite');
  process.emitWarning = emitWarning;
  return sqlite;
}

/**
 * Runs `work` while no other command installs or builds.
 * @param {() => unknown} work
 */
export async function inTurn(work) {
  let lock;
  try {
    mkdirSync(DIST, { recursive: true });
    lock = new DatabaseSync(join(DIST, TURN), { timeout: 600_000 });
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    throw new LaunchError(
      `Joute must first build itself in ${ROOT}. Run it once as that folder's owner. (${error})`,
    );
  }
  try {
    await work();
  } finally {
    lock.close();
  }
}

/** @param {string} folder */
export function startBuild(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, IN_USE), '');
}

/**
 * Keeps a build from deletion until this process ends, and says whether it exists. It writes nothing.
 * @param {string} folder
 */
export function holdBuild(folder) {
  const file = join(folder, IN_USE);
  if (!existsSync(file)) return false;
  const lock = new DatabaseSync(file, { readOnly: true, timeout: 60_000 });
  lock.exec('BEGIN; SELECT * FROM sqlite_schema');
  held.add(lock);
  return true;
}

/** Call it inside `inTurn`, since a build that is being made is not yet held. */
export function deleteUnusedBuilds() {
  for (const name of readdirSync(DIST)) {
    if (name !== TURN && !isHeld(join(DIST, name, IN_USE)))
      rmSync(join(DIST, name), { recursive: true, force: true });
  }
}

/** @param {string} file */
function isHeld(file) {
  if (!existsSync(file)) return false;
  using lock = new DatabaseSync(file);
  try {
    lock.exec('BEGIN EXCLUSIVE');
    return false;
  } catch (error) {
    if (/** @type {{ errcode?: number }} */ (error).errcode !== SQLITE_BUSY) throw error;
    return true;
  }
}
