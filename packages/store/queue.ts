// The queue only hands out ids. The rows say what is left to do, so a job may be lost or run twice.
import { type IQueueBackend, Queue, Worker } from 'bullmq';
import type { Task } from './database.ts';
import { backendFor, isUp, type JobData, LOCK_OPTIONS, QUEUES } from './queue-backend.ts';
import type { ReachedServices } from './services.ts';
import { PRIORITY } from './tasks.ts';

export type Offer = Pick<Task, 'id' | 'priority'>;

export interface TaskQueue {
  /** A task that is already waiting or running is left as it is. */
  offer(offers: readonly Offer[]): Promise<void>;
  /** From now on, a task that is offered gets a new job, even if it has an older one. */
  forgetJobs(): void;
  /** Drops the jobs that no worker has taken. */
  empty(): Promise<void>;
  /** How many tasks that are not urgent are waiting or running. */
  size(): Promise<number>;
  isReachable(): boolean;
  close(): Promise<void>;
}

export interface TaskConsumer {
  /** Takes no more tasks, and waits for those in hand. */
  drain(): Promise<void>;
  isReachable(): boolean;
}

type JobQueue = Queue<JobData, void, string, JobData, void, string, IQueueBackend, unknown>;

export async function openQueue(
  services: ReachedServices,
  onError: (error: Error) => void,
): Promise<TaskQueue> {
  const { connection, factory, redis } = await backendFor(services, onError);
  // Ended jobs go at once, which frees their id for a retry.
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const queues: { queue: JobQueue; isUrgent: boolean }[] = [];
  for (const { name, isUrgent } of QUEUES) {
    const queue: JobQueue = new Queue(name, { connection, defaultJobOptions }, factory);
    queue.on('error', onError);
    await queue.waitUntilReady();
    queues.push({ queue, isUrgent });
  }

  let generation = '';
  return {
    forgetJobs() {
      generation = `-${Date.now()}`;
    },
    async offer(offers) {
      for (const { queue, isUrgent } of queues.toReversed()) {
        const jobs = offers
          .filter(({ priority }) => (priority === PRIORITY.urgent) === isUrgent)
          .map(({ id, priority }) => ({
            name: 'task',
            data: { id },
            opts: { jobId: `task-${id}${generation}`, ...(!isUrgent && { priority }) },
          }));
        if (jobs.length > 0) await queue.addBulk(jobs);
      }
    },
    async empty() {
      for (const { queue } of queues) await queue.drain();
    },
    size: () => queues[0].queue.getJobCountByTypes('prioritized', 'waiting', 'active'),
    isReachable: () => isUp(redis),
    async close() {
      await Promise.all(queues.map(({ queue }) => queue.close()));
      redis?.disconnect();
    },
  };
}

export async function consumeTasks(
  services: ReachedServices,
  jobs: number,
  perform: (taskId: number, isUrgent: boolean) => Promise<void>,
  onError: (error: Error) => void,
): Promise<TaskConsumer> {
  const { connection, factory, redis } = await backendFor(services, onError);
  const options = {
    connection,
    concurrency: jobs,
    ...LOCK_OPTIONS,
  };
  const workers: { close(): Promise<void> }[] = [];
  for (const { name, isUrgent } of QUEUES) {
    const worker = new Worker<JobData, void, string, IQueueBackend, number, unknown>(
      name,
      (job) => perform(job.data.id, isUrgent),
      options,
      factory,
    );
    worker.on('error', onError);
    await worker.waitUntilReady();
    workers.push(worker);
  }

  return {
    isReachable: () => isUp(redis),
    async drain() {
      await Promise.all(workers.map((worker) => worker.close()));
      redis?.disconnect();
    },
  };
}
