// Starting the compiler's thread takes several times as long as compiling a usual file, so a rush of uploads shares a few.
import { Worker } from 'node:worker_threads';
import { LIMITS } from '#core/limits.ts';
import { builtFile } from '../../built.ts';

/** A thread holds on to memory, so it is ended when no project has come for this long. */
const IDLE_MS = 10_000;

interface CompilerThread {
  readonly thread: Worker;
  /** The CPU time that earlier projects took, which does not count against the next. */
  readonly usedMs: number;
}

/** Each idle thread, with the timer that ends it. */
const idle = new Map<CompilerThread, NodeJS.Timeout>();

export function takeThread(): CompilerThread {
  // A thread that has ended has the id -1.
  const kept = [...idle.keys()].findLast(({ thread }) => thread.threadId !== -1);
  if (kept !== undefined) {
    clearTimeout(idle.get(kept));
    idle.delete(kept);
    kept.thread.removeAllListeners('error').removeAllListeners('exit').ref();
    return kept;
  }
  const thread = new Worker(builtFile('compiler'), {
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.processMb },
    execArgv: [],
  });
  return { thread, usedMs: 0 };
}

/** Takes back a thread that has answered. It does not keep the program from ending. */
export async function keepThread(thread: Worker): Promise<void> {
  const kept = { thread, usedMs: await threadCpuMs(thread) };
  const end = (): void => {
    idle.delete(kept);
    void thread.terminate();
  };
  thread.removeAllListeners('message').unref();
  idle.set(kept, setTimeout(end, IDLE_MS).unref());
}

export async function threadCpuMs(thread: Worker): Promise<number> {
  // `cpuUsage` fails only if the thread has not started yet, or has just ended.
  const { user, system } = await thread.cpuUsage().catch(() => ({ user: 0, system: 0 }));
  return (user + system) / 1000;
}
