import { Worker } from 'node:worker_threads';
import { InputError } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import { builtFile } from '../../built.ts';
import type { Project } from '../../project/project.ts';
import { readSource } from '../../project/source.ts';
import { memoryOf, processCpuMs } from '../../supervision/proc.ts';
import type { CompiledCode } from '../language.ts';
import type { CompilerMessage } from './compiler.ts';
import { TOO_COMPLEX } from './too-complex.ts';

const TICK_MS = 20;
const STARVED_AFTER_MS = 120_000;

/** Each project gets its own thread and esbuild process, so that a hard one can be killed alone. */
export async function compile(project: Project): Promise<CompiledCode> {
  // What is plainly no source is refused before a thread is started for it.
  readSource(project);
  const thread = new Worker(builtFile('compiler'), {
    workerData: project,
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.processMb },
    execArgv: [],
  });
  const { promise, resolve, reject } = Promise.withResolvers<CompiledCode>();
  let esbuildPid: number | undefined;

  // The limit is on CPU time, so a busy machine rejects no file. Without /proc, esbuild's elapsed time is used.
  let elapsedMs = 0;
  let esbuildMs = 0;
  const guard = setInterval(async () => {
    elapsedMs += TICK_MS;
    if (elapsedMs > STARVED_AFTER_MS) reject(new Error('The compiler was starved of CPU'));
    if (esbuildPid !== undefined) {
      esbuildMs = processCpuMs(esbuildPid) ?? esbuildMs + TICK_MS;
      if ((memoryOf(esbuildPid)?.memoryMb ?? 0) > LIMITS.processMb) reject(new InputError(TOO_COMPLEX));
    }
    // `cpuUsage` fails only if the thread has not started yet, or has just ended.
    const { user, system } = await thread.cpuUsage().catch(() => ({ user: 0, system: 0 }));
    if (esbuildMs + (user + system) / 1000 > LIMITS.compileMs) reject(new InputError(TOO_COMPLEX));
  }, TICK_MS);

  thread.on('message', (message: CompilerMessage) => {
    if ('pid' in message) esbuildPid = message.pid ?? undefined;
    else if ('refusal' in message) reject(new InputError(message.refusal));
    else resolve(message.compiled);
  });
  thread.on('error', (error: NodeJS.ErrnoException) => {
    reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new InputError(TOO_COMPLEX) : error);
  });
  thread.on('exit', () => reject(new Error('The compiler stopped without an answer')));

  try {
    return await promise;
  } finally {
    clearInterval(guard);
    // The thread itself ends esbuild and waits for it. Terminating it would leave a zombie behind.
    if (esbuildPid === undefined) void thread.terminate();
    else thread.postMessage('stop');
  }
}
