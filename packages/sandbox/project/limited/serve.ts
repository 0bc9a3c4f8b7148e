// A limited program's own side. It does one job at a time, in a thread that guard.ts watches.
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { InputError } from '#core/errors.ts';
import type { Jobs, Order, ThreadMessage } from './protocol.ts';

const post = (message: ThreadMessage): void => parentPort?.postMessage(message);

let helper: ChildProcess | undefined;

export function serve(jobs: Jobs): void {
  // esbuild does not expose the process that it starts, so we get it from Node's diagnostics channel.
  subscribe('child_process', (message) => {
    const started = (message as { process: ChildProcess }).process;
    helper = started;
    started.once('spawn', () => post({ helper: started.pid ?? null }));
    started.once('exit', () => post({ helper: null }));
  });
  parentPort?.on('message', async ({ job, args }: Order) => {
    try {
      post({ result: await jobs[job](...(args as never[])) });
    } catch (error) {
      // Our own failure ends the process, and its owner is told why.
      if (!(error instanceof InputError)) throw error;
      post({ refusal: error.message });
    }
  });
  post('ready');
}

/** Ends the process that a job has started. */
export async function endHelper(): Promise<void> {
  if (!helper?.kill('SIGKILL')) return;
  helper.ref();
  await once(helper, 'exit');
}
