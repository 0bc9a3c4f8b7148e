// The entry point of the thread that compiles one file.
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '#core/errors.ts';
import type { CompiledCode } from './compiled-code.ts';
import { inspect } from './inspect.ts';
import type { Source } from './source.ts';
import { transpile } from './transpile.ts';

export type CompilerMessage =
  /** The esbuild process, or `null` once it has ended. */
  { pid: number | null } | { refusal: string } | { compiled: CompiledCode };

const source: Source = workerData;
const post = (message: CompilerMessage): void => parentPort?.postMessage(message);

// esbuild does not expose the process that it starts, so we get it from Node's diagnostics channel.
let esbuild: ChildProcess | undefined;
subscribe('child_process', (message) => {
  esbuild = (message as { process: ChildProcess }).process;
});

async function stopEsbuild(): Promise<void> {
  if (esbuild?.kill('SIGKILL')) {
    esbuild.ref();
    await once(esbuild, 'exit');
  }
  post({ pid: null });
}

try {
  const transpiling = transpile(source);
  post({ pid: esbuild?.pid ?? null });
  parentPort?.once('message', () => void stopEsbuild().then(() => process.exit()));
  const { code, map } = await transpiling.finally(stopEsbuild);
  post({ compiled: inspect(source, code, map) });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post({ refusal: error.message });
}
