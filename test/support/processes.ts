// Linux only: it reads /proc.
import { readdirSync, readFileSync } from 'node:fs';

export const isLinux = process.platform === 'linux';

function describe(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const [state, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
    return { pid, state, parent: Number(parent), command };
  } catch {
    return null;
  }
}

const stateOf = (pid) => describe(pid)?.state;
export const isAlive = (pid) => ![undefined, 'Z'].includes(stateOf(pid));

/** The ids of the living processes under `root` whose command holds `text`. */
export function descendants(root, text = '') {
  const all = readdirSync('/proc').map(Number).filter(Boolean).map(describe).filter(Boolean);
  const under = (pid) =>
    all.filter(({ parent }) => parent === pid).flatMap((each) => [each, ...under(each.pid)]);
  return under(root)
    .filter(({ state, command }) => state !== 'Z' && command.includes(text))
    .map(({ pid }) => pid);
}
