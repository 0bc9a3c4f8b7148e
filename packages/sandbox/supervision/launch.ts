import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { builtPath } from '#core/own-file.ts';
import type { Interpreter } from '../protocol.ts';
import { allThreads, type Memory, mainThread, memoryOf } from './proc.ts';

/** `kernel` needs Linux; `watchdog` works anywhere and is coarser. docs/reference/security.md compares them. */
export type Supervision = 'kernel' | 'watchdog';

export interface Reading extends Memory {
  /** Only the difference between two readings matters. It never exceeds what the strategy's thread used. */
  readonly cpuMs: number;
  readonly isAsleep: boolean;
}

/** A strategy runs on the main thread. Its WebAssembly may be compiled on another, while that one sleeps. */
export type Threads = 'main' | 'all';

export interface Launched {
  readonly process: ChildProcess;
  /** Measures the child from outside the strategy's thread. Returns `null` once the child has ended. */
  read(threads?: Threads): Promise<Reading | null>;
}

const HELPER_THREADS = 2;
/** An interpreter's C functions run on V8's stack, which is otherwise 1 MB. Linux, macOS and Windows give Node 8 MB. */
const INTERPRETER_STACK_KB = 7000;
const DIE_WITH_PARENT = ['--pdeathsig', 'KILL'];
const SETPRIV = '/usr/bin/setpriv';

const NODE_FLAGS = [
  '--no-node-snapshot',
  '--no-warnings',
  // A tenth of an isolate's start goes to new hashes, which guard against nobody but its own strategy.
  '--no-rehash-snapshot',
  `--v8-pool-size=${HELPER_THREADS}`,
  '--permission',
  '--allow-addons',
];

export function bestSupervision(): Supervision {
  if (process.platform !== 'linux' || mainThread(process.pid) === null) return 'watchdog';
  // BusyBox has a setpriv without this option.
  return spawnSync(SETPRIV, [...DIE_WITH_PARENT, 'true']).status === 0 ? 'kernel' : 'watchdog';
}

export function launch(supervision: Supervision, interpreter?: Interpreter): Launched {
  const readable = interpreter
    ? [interpreter.script, interpreter.image, ...Object.values(interpreter.files)]
    : [];
  const options = {
    env: {},
    // The child has its own process group, so Ctrl-C reaches only the referee, which decides when to stop it.
    detached: process.platform !== 'win32',
    windowsHide: true,
  };
  const child = [
    ...(interpreter ? [`--stack-size=${INTERPRETER_STACK_KB}`] : []),
    ...readable.map((path) => `--allow-fs-read=${path}`),
    builtPath('judge/child.cjs'),
    isolatedVmBinary(),
  ];
  if (supervision === 'kernel') {
    const spawned = spawn(SETPRIV, [...DIE_WITH_PARENT, process.execPath, ...NODE_FLAGS, ...child], options);
    return { process: spawned, read: async (threads) => readProc(spawned, threads) };
  }
  const watchdog = builtPath('judge/watchdog.js');
  const flags = [...NODE_FLAGS, '--allow-worker', `--allow-fs-read=${watchdog}`];
  const spawned = spawn(process.execPath, [...flags, ...child, watchdog], {
    ...options,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  return { process: spawned, read: askWatchdog(spawned.stdio[3] as Duplex) };
}

/** The parent finds the binary, so the child needs no right to read files, even if the package is behind a link. */
function isolatedVmBinary(): string {
  const require = createRequire(import.meta.url);
  const entry = require.resolve('isolated-vm');
  try {
    return require('node-gyp-build').path(dirname(entry));
  } catch (error) {
    const system = `${process.platform} on ${process.arch} with Node ${process.versions.node}`;
    throw new Error(`isolated-vm has no binary for ${system}.`, { cause: error });
  }
}

function readProc({ pid }: ChildProcess, threads: Threads = 'main'): Reading | null {
  if (pid === undefined) return null;
  const thread = threads === 'main' ? mainThread(pid) : allThreads(pid);
  const memory = memoryOf(pid);
  return thread === null || memory === null ? null : { ...thread, ...memory };
}

function askWatchdog(channel: Duplex): Launched['read'] {
  const waiting: ((reading: Reading | null) => void)[] = [];
  const lines = createInterface({ input: channel });
  // Errors are ignored here, because the child's `close` event already reports that it has ended.
  lines.on('error', () => {});
  lines.on('line', (line) => {
    const [processCpuMs, memoryMb] = line.split(' ').map(Number);
    // The watchdog measures all threads together. Dividing by their number never overcharges the strategy.
    waiting.shift()?.({
      cpuMs: processCpuMs / (1 + HELPER_THREADS),
      memoryMb,
      ownMb: memoryMb,
      isAsleep: false,
    });
  });
  channel.on('error', () => {});
  channel.on('close', () => {
    for (const resolve of waiting.splice(0)) resolve(null);
  });
  return () =>
    new Promise((resolve) => {
      if (channel.destroyed) return resolve(null);
      waiting.push(resolve);
      channel.write('?');
    });
}
