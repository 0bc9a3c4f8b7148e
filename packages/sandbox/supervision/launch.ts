import { type ChildProcess, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { builtPath } from '#core/own-file.ts';
import type { Interpreter } from '../protocol.ts';
import { boundNode, type Command, findBinder, walledNode } from '../wall/launcher.ts';
import { whyNoWall } from '../wall/wall.ts';
import { HELPER_THREADS, isolatedVmBinary, NODE_FLAGS } from './node.ts';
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

/** An interpreter's C functions run on V8's stack, which is otherwise 1 MB. Linux, macOS and Windows give Node 8 MB. */
const INTERPRETER_STACK_KB = 7000;

export function bestSupervision(): Supervision {
  if (process.platform !== 'linux' || mainThread(process.pid) === null) return 'watchdog';
  return whyNoWall() === null || findBinder() !== null ? 'kernel' : 'watchdog';
}

export function launch(supervision: Supervision, interpreter?: Interpreter): Launched {
  const hasWatchdog = supervision === 'watchdog';
  const [program, ...words] = commandOf(hasWatchdog, interpreter);
  const spawned = spawn(program, words, {
    env: {},
    // The child has its own process group, so Ctrl-C reaches only the referee, which decides when to stop it.
    detached: process.platform !== 'win32',
    windowsHide: true,
    stdio: hasWatchdog ? ['pipe', 'pipe', 'pipe', 'pipe'] : 'pipe',
  });
  return {
    process: spawned,
    read: hasWatchdog
      ? askWatchdog(spawned.stdio[3] as Duplex)
      : async (threads) => readProc(spawned, threads),
  };
}

function commandOf(hasWatchdog: boolean, interpreter?: Interpreter): Command {
  const child = [builtPath('judge/child.cjs'), isolatedVmBinary()];
  const watchdog = hasWatchdog ? [builtPath('judge/watchdog.cjs')] : [];
  const readable = [
    ...watchdog,
    ...(interpreter ? [interpreter.script, interpreter.image, ...Object.values(interpreter.files)] : []),
  ];
  const words = [
    ...NODE_FLAGS,
    '--permission',
    '--allow-addons',
    ...(hasWatchdog ? ['--allow-worker'] : []),
    ...(interpreter ? [`--stack-size=${INTERPRETER_STACK_KB}`] : []),
    ...readable.map((path) => `--allow-fs-read=${path}`),
    ...child,
    ...watchdog,
  ];
  if (whyNoWall() === null) return walledNode(words, [...child, ...readable]);
  return hasWatchdog ? [process.execPath, ...words] : boundNode(words);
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
