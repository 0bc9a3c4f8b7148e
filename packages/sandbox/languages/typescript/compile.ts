import { InputError } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import type { Project } from '../../project/project.ts';
import { readSource } from '../../project/source.ts';
import { memoryOf, processCpuMs } from '../../supervision/proc.ts';
import type { CompiledCode } from '../language.ts';
import type { CompilerMessage } from './compiler.ts';
import { keepThread, takeThread, threadCpuMs } from './threads.ts';
import { TOO_COMPLEX } from './too-complex.ts';

const TICK_MS = 20;
const STARVED_AFTER_MS = 120_000;

/** A project has a thread and an esbuild process to itself, so that a hard one can be killed alone. */
export async function compile(project: Project): Promise<CompiledCode> {
  // What is plainly no source is refused before a thread is started for it.
  readSource(project);
  const { thread, usedMs } = takeThread();
  const { promise, resolve, reject } = Promise.withResolvers<CompiledCode>();
  let esbuildPid: number | undefined;
  let hasAnswered = false;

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
    if (esbuildMs + (await threadCpuMs(thread)) - usedMs > LIMITS.compileMs)
      reject(new InputError(TOO_COMPLEX));
  }, TICK_MS);

  thread.on('message', (message: CompilerMessage) => {
    hasAnswered = !('pid' in message);
    if ('pid' in message) esbuildPid = message.pid ?? undefined;
    else if ('refusal' in message) reject(new InputError(message.refusal));
    else resolve(message.compiled);
  });
  thread.on('error', (error: NodeJS.ErrnoException) => {
    reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new InputError(TOO_COMPLEX) : error);
  });
  thread.on('exit', () => reject(new Error('The compiler stopped without an answer')));
  thread.postMessage(project);

  try {
    return await promise;
  } finally {
    clearInterval(guard);
    if (hasAnswered) await keepThread(thread);
    // The thread itself ends esbuild and waits for it. Terminating it would leave a zombie behind.
    else if (esbuildPid !== undefined) thread.postMessage('stop');
    else void thread.terminate();
  }
}
