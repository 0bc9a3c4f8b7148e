import { spawnSync } from 'node:child_process';
import { builtPath } from '#core/own-file.ts';
import { ARCHITECTURES, type Architecture, OTHERS } from './calls.ts';
import { makeFilter } from './filter.ts';
import { filesOfNode } from './node-files.ts';

export type Command = readonly [program: string, ...words: string[]];

const PERL = '/usr/bin/perl';
/** The usual file may include others, and Node does not start if it cannot read one. */
const NO_OPENSSL_SETTINGS = '--openssl-config=/dev/null';
/** Where there is no Perl, util-linux's program binds a child too. BusyBox has one without this option. */
const SETPRIV: Command = ['/usr/bin/setpriv', '--pdeathsig', 'KILL'];

let wall: readonly string[] | undefined;
let binder: Command | null | undefined;

/** Runs Node so that it dies with this process. */
export function boundNode(words: readonly string[]): Command {
  const before = findBinder();
  if (before === null) throw new Error('This machine has neither Perl nor setpriv.');
  return [...before, process.execPath, ...words];
}

/** Runs Node so that it dies with this process, and inside the wall, where it can read only its own files and `files`. */
export function walledNode(words: readonly string[], files: readonly string[]): Command {
  return [...launcher([...wallWords(), ...files]), process.execPath, NO_OPENSSL_SETTINGS, ...words];
}

/** What to put before a command so that it dies with this process, if this machine has anything. */
export function findBinder(): Command | null {
  if (binder === undefined) {
    const binders = hasKnownCalls() ? [launcher(['']), SETPRIV] : [SETPRIV];
    binder =
      binders.find(
        ([program, ...words]) => spawnSync(program, [...words, 'true'], { env: {} }).status === 0,
      ) ?? null;
  }
  return binder;
}

/** Says why the launcher cannot raise the wall here, or gives `null`. It starts no Node, so it takes a few milliseconds. */
export function tryWall(): string | null {
  if (!hasKnownCalls()) return 'this is not Linux on x86-64 or Arm64';
  const [program, ...words] = launcher(wallWords());
  const { error, status, signal, stderr } = spawnSync(program, words, { env: {}, encoding: 'utf8' });
  if (error !== undefined) return `Perl could not be run: ${error.message}`;
  return status === 0 ? null : stderr.trim() || `the launcher ended with ${signal ?? `code ${status}`}`;
}

function hasKnownCalls(): boolean {
  return process.platform === 'linux' && ARCHITECTURES.some((each) => each === process.arch);
}

function wallWords(): readonly string[] {
  wall ??= [makeFilter(process.arch as Architecture), ...filesOfNode()];
  return wall;
}

function launcher(settings: readonly string[]): Command {
  const column = ARCHITECTURES.indexOf(process.arch as Architecture);
  const calls = [OTHERS.prctl, OTHERS.prlimit64, OTHERS.openat, OTHERS.seccomp].map((each) => each[column]);
  return [PERL, builtPath('judge/launcher.pl'), calls.join(), ...settings, '--'];
}
