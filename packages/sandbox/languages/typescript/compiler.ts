// The entry point of the thread that compiles one project.
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '#core/errors.ts';
import type { CompiledCode } from '../language.ts';
import { link } from './link.ts';

export type CompilerMessage =
  /** The esbuild process, or `null` once it has ended. */
  { pid: number | null } | { refusal: string } | { compiled: CompiledCode };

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
  const linking = link(workerData);
  post({ pid: esbuild?.pid ?? null });
  parentPort?.once('message', () => void stopEsbuild().then(() => process.exit()));
  post({ compiled: await linking.finally(stopEsbuild) });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post({ refusal: error.message });
}
