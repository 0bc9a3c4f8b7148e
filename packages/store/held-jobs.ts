// The server takes jobs for the machines that have joined, and holds them under the same locks as any worker.
import { randomUUID } from 'node:crypto';
import { type IQueueBackend, Worker } from 'bullmq';
import { backendFor, type JobData, LOCK_OPTIONS, QUEUES } from './queue-backend.ts';
import type { ReachedServices } from './services.ts';
import { PRIORITY } from './tasks.ts';

/** Neither ending rejects: if the queue is away, the lock runs out and the job returns by itself. */
export interface HeldJob {
  readonly taskId: number;
  /** If its task is still there, the dispatcher offers it again at its next review. */
  finish(): Promise<void>;
  /** It goes back to the head of the queue. */
  putBack(): Promise<void>;
}

export interface JobHolder {
  /** Takes the next job of a tournament or a rejudge, if one is waiting. */
  take(): Promise<HeldJob | undefined>;
  close(): Promise<void>;
}

export async function holdJobs(
  services: ReachedServices,
  onError: (error: Error) => void,
): Promise<JobHolder> {
  const { connection, factory, redis } = await backendFor(services, onError);
  const worker = new Worker<JobData, void, string, IQueueBackend, number, unknown>(
    QUEUES[0].name,
    null,
    { connection, ...LOCK_OPTIONS },
    factory,
  );
  worker.on('error', onError);
  await worker.waitUntilReady();
  await worker.startStalledCheckTimer();

  /** Each held job's id, by its lock's token. */
  const held = new Map<string, string>();
  const renew = async (): Promise<void> => {
    if (held.size > 0)
      await worker.extendJobLocks([...held.values()], [...held.keys()], LOCK_OPTIONS.lockDuration);
  };
  const renewal = setInterval(() => renew().catch(onError), LOCK_OPTIONS.lockDuration / 3);

  return {
    async take() {
      const token = randomUUID();
      const job = await worker.getNextJob(token, { block: false });
      if (job === undefined) return undefined;
      // Practice comes last, so no match waits behind it.
      if (job.opts.priority === PRIORITY.practice) return void (await job.moveToWait(token));
      held.set(token, String(job.id));
      const letGo = async (move: () => Promise<unknown>): Promise<void> => {
        if (held.delete(token)) await move().catch(onError);
      };
      return {
        taskId: job.data.id,
        finish: () => letGo(() => job.moveToCompleted(undefined, token, false)),
        putBack: () => letGo(() => job.moveToWait(token)),
      };
    },
    async close() {
      clearInterval(renewal);
      await worker.close();
      redis?.disconnect();
    },
  };
}
