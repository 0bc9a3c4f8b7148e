import { Worker } from 'node:worker_threads';
import { InputError } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import type { StrategyFile } from '#core/loaded-game.ts';
import { builtFile } from '../built.ts';
import { peakMemoryMb } from '../supervision/proc.ts';
import type { CompilerMessage } from './compiler.ts';
import { readSource } from './source.ts';
import { TOO_COMPLEX, type Translation } from './translation.ts';

export interface Strategy extends Translation {
  readonly fileName: string;
}

const TICK_MS = 20;

/**
 * Compiles an untrusted file, or throws an InputError that tells its author what to mend.
 * Each file gets its own thread and esbuild process, so that a hard one can be killed alone.
 */
export async function compileStrategy(file: StrategyFile): Promise<Strategy> {
  const source = { fileName: file.fileName, text: readSource(file) };
  const thread = new Worker(builtFile('compiler'), {
    workerData: source,
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.processMb },
    execArgv: [],
  });
  const { promise, resolve, reject } = Promise.withResolvers<Strategy>();
  let esbuildPid: number | undefined;

  // Counted in ticks, not by the clock, so that a pause of the whole process refuses no file.
  let ticks = 0;
  const guard = setInterval(() => {
    const isTooBig = esbuildPid !== undefined && (peakMemoryMb(esbuildPid) ?? 0) > LIMITS.processMb;
    if (isTooBig || ++ticks * TICK_MS > LIMITS.compileMs) reject(new InputError(TOO_COMPLEX));
  }, TICK_MS);

  thread.on('message', (message: CompilerMessage) => {
    if ('pid' in message) esbuildPid = message.pid ?? undefined;
    else if ('refusal' in message) reject(new InputError(message.refusal));
    else resolve({ ...message.translation, fileName: file.fileName });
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
