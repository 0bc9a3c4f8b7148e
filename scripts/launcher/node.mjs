import { spawn, spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { LaunchError, say } from './root.mjs';

const HANDED_OVER = 'JOUTE_LAUNCHED';

/**
 * isolated-vm ships binaries for 24 and 26, and Node can time another thread from 24.6.
 * @param {string} version
 */
export function isSupported(version) {
  const [major, minor] = version.split('.').map(Number);
  return (major === 24 && minor >= 6) || major === 26;
}

/** The path of conda-forge's Node 24, which micromamba installs once in the user's cache. */
export function provideNode() {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'joute', 'node-24');
  const node = process.platform === 'win32' ? join(folder, 'node.exe') : join(folder, 'bin', 'node');
  const finished = join(folder, 'joute-ready');
  if (existsSync(finished)) return node;

  const advice = `Joute needs Node 24 (24.6 or later), and this is Node ${process.versions.node}. Get it from https://nodejs.org/en/download, or run "nvm install 24".`;
  if (spawnSync('micromamba', ['--version']).status !== 0) throw new LaunchError(advice);
  say(`Installing Node 24 in ${folder}, once…`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const { status } = spawnSync(
    'micromamba',
    ['create', '--yes', '--quiet', '--prefix', folder, ...channel, 'nodejs=24'],
    {
      stdio: ['ignore', 2, 2],
    },
  );
  if (status !== 0) throw new LaunchError(`micromamba could not install Node 24. ${advice}`);
  writeFileSync(finished, '');
  return node;
}

/**
 * Runs another Node in place of this one, and exits as it does.
 * @param {string} node
 * @param {string[]} nodeArguments
 * @param {boolean} isLauncher Whether it runs this launcher, and so knows to follow its parent.
 * @returns {Promise<never>}
 */
export function handOver(node, nodeArguments, isLauncher) {
  const child = spawn(node, nodeArguments, {
    stdio: isLauncher ? ['inherit', 'inherit', 'inherit', 'ipc'] : 'inherit',
    env: { ...envFor(node), ...(isLauncher && { [HANDED_OVER]: '1' }) },
  });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    // On Windows the console tells the child itself, and a forwarded signal would kill it outright.
    process.on(signal, () => process.platform === 'win32' || child.kill(signal));
  }
  return new Promise((_, reject) => {
    child.on('error', (error) => reject(new LaunchError(`Cannot run ${node}: ${error.message}`)));
    child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? 'SIGKILL']));
  });
}

/** If an older Node handed over to this one and is then killed outright, stops as if hung up on. */
export function followParent() {
  if (process.env[HANDED_OVER] === undefined) return;
  delete process.env[HANDED_OVER];
  process.on('disconnect', () => process.kill(process.pid, 'SIGHUP'));
  process.channel?.unref();
}

/**
 * An environment in which `node` and `npm` are that Node's.
 * @param {string} node
 */
export function envFor(node) {
  return { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
}
