// The entry point of a thread that compiles projects, one at a time.
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { stop } from 'esbuild';
import { InputError } from '#core/errors.ts';
import type { Project } from '../../project/project.ts';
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
  // This makes the library start a new process for the next project.
  await stop();
  post({ pid: null });
}

async function answer(project: Project): Promise<void> {
  try {
    const linking = link(project);
    post({ pid: esbuild?.pid ?? null });
    post({ compiled: await linking.finally(stopEsbuild) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    post({ refusal: error.message });
  }
}

parentPort?.on('message', (order: Project | 'stop') => {
  void (order === 'stop' ? stopEsbuild().then(() => process.exit()) : answer(order));
});
