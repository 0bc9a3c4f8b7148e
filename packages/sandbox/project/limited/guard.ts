// The entry point of a limited process. The program runs in a thread, so that this one is always free to measure it and end it.
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { memoryOf, processCpuMs } from '../../supervision/proc.ts';
import type { Answer, GuardMessage, Order, ThreadMessage } from './protocol.ts';

const TICK_MS = 20;
/** A process that has grown past this takes no other job, so that one file's memory never counts against the next. */
const KEPT_MB = 200;
/** How long the thread is given to notice that its helper has ended, which otherwise stays as a zombie. */
const REAPING_MS = 200;

const memoryMb = Number(process.argv[3]);
const thread = new Worker(process.argv[2], { resourceLimits: { maxOldGenerationSizeMb: memoryMb } });
const ready = once(thread, 'message');
let helper: number | null = null;
let isEnding = false;
/** It is set while a job runs. */
let finish: ((message: GuardMessage) => void) | undefined;

thread.on('message', (message: ThreadMessage) => {
  if (message === 'ready') return;
  if ('helper' in message) helper = message.helper;
  else finish?.(message);
});
thread.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') return finish?.('past-limits');
  if (isEnding) return;
  console.error(error);
  void end(1);
});
process.on('message', (order: Order) => void perform(order));
process.on('disconnect', () => void end(0));

async function perform(order: Order): Promise<void> {
  await ready;
  const { promise, resolve } = Promise.withResolvers<GuardMessage>();
  finish = resolve;
  const spentMs = await startMeter();
  const watch = setInterval(async () => {
    if (ownMb() > 2 * memoryMb || helperMb() > memoryMb || (await spentMs()) > order.cpuMs)
      resolve('past-limits');
  }, TICK_MS);
  thread.postMessage(order);
  const message = await promise;
  clearInterval(watch);
  const isLast = message === 'past-limits' || Math.max(ownMb(), helperMb()) > KEPT_MB;
  process.send?.({ message, isLast } satisfies Answer, () => isLast && end(0));
}

const ownMb = (): number => process.memoryUsage.rss() / 2 ** 20;
const helperMb = (): number => (helper === null ? 0 : (memoryOf(helper)?.memoryMb ?? 0));

/** Gives a function that tells, at each tick, the CPU time used since now. Without /proc, a helper's elapsed time counts. */
async function startMeter(): Promise<() => Promise<number>> {
  const [earlier, threadBefore] = [helper, await threadMs()];
  const helperBefore = earlier === null ? 0 : (processCpuMs(earlier) ?? 0);
  let helperMs = 0;
  return async () => {
    if (helper !== null) {
      const total = processCpuMs(helper);
      helperMs = total === null ? helperMs + TICK_MS : total - (helper === earlier ? helperBefore : 0);
    }
    return helperMs + (await threadMs()) - threadBefore;
  };
}

async function threadMs(): Promise<number> {
  // `cpuUsage` fails only if the thread has just ended.
  const { user, system } = await thread.cpuUsage().catch(() => ({ user: 0, system: 0 }));
  return (user + system) / 1000;
}

async function end(code: number): Promise<void> {
  if (isEnding) return;
  isEnding = true;
  try {
    if (helper !== null) process.kill(helper, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
  for (let waitedMs = 0; helper !== null && waitedMs < REAPING_MS; waitedMs += TICK_MS)
    await setTimeout(TICK_MS);
  process.exit(code);
}
