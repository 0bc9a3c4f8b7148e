import { spawnSync } from 'node:child_process';
import { builtPath } from '#core/own-file.ts';
import { ARCHITECTURES, type Architecture, OTHERS } from './calls.ts';
import { makeFilter } from './filter.ts';
import { filesOfNode } from './node-files.ts';

export type Command = readonly [program: string, ...words: string[]];

const PERL = '/usr/bin/perl';
/** The usual file may include others, and Node does not start if it cannot read one. */
const NO_OPENSSL_SETTINGS = '--openssl-config=/dev/null';

let wall: readonly string[] | undefined;

/** Runs Node so that it dies with this process. */
export function boundNode(words: readonly string[]): Command {
  return launcher([''], [process.execPath, ...words]);
}

/** Runs Node so that it dies with this process, and inside the wall, where it can read only its own files and `files`. */
export function walledNode(words: readonly string[], files: readonly string[]): Command {
  return launcher([...wallWords(), ...files], [process.execPath, NO_OPENSSL_SETTINGS, ...words]);
}

/** Says why the launcher fails on this machine, or gives `null`. It starts no Node, so it takes a few milliseconds. */
export function tryLauncher({ withWall }: { withWall: boolean }): string | null {
  if (process.platform !== 'linux' || !ARCHITECTURES.some((each) => each === process.arch))
    return 'this is not Linux on x86-64 or Arm64';
  const [program, ...words] = launcher(withWall ? wallWords() : [''], []);
  const { error, status, signal, stderr } = spawnSync(program, words, { env: {}, encoding: 'utf8' });
  if (error !== undefined) return `Perl could not be run: ${error.message}`;
  return status === 0 ? null : stderr.trim() || `the launcher ended with ${signal ?? `code ${status}`}`;
}

function wallWords(): readonly string[] {
  wall ??= [makeFilter(process.arch as Architecture), ...filesOfNode()];
  return wall;
}

function launcher(settings: readonly string[], command: readonly string[]): Command {
  const column = ARCHITECTURES.indexOf(process.arch as Architecture);
  const calls = [OTHERS.prctl, OTHERS.prlimit64, OTHERS.openat, OTHERS.seccomp].map((each) => each[column]);
  return [PERL, builtPath('judge/launcher.pl'), calls.join(), ...settings, '--', ...command];
}
