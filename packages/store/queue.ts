// The queue only hands out ids. The rows say what is left to do, so a job may be lost or run twice.
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type IQueueBackend,
  Queue,
  Worker,
} from 'bullmq';
import { Redis } from 'ioredis';
import type pg from 'pg';
import { POOL_SETTINGS, waitWhenFull } from './connection/pool.ts';
import { requireRoomForQueue } from './connection/requirements.ts';
import { prepareSession, queueTables } from './connection/session.ts';
import { APPLICATIONS, connectionSettings } from './connection/settings.ts';
import type { Task } from './database.ts';
import type { ReachedServices } from './services.ts';
import { PRIORITY } from './tasks.ts';

export type Offer = Pick<Task, 'id' | 'priority'>;

export interface TaskQueue {
  /** A task that is already waiting or running is left as it is. */
  offer(offers: readonly Offer[]): Promise<void>;
  /** From now on, a task that is offered gets a new job, even if it has an older one. */
  forgetJobs(): void;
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

/** Urgent tasks have their own queue, so that a worker takes one even while all its cores play matches. */
const QUEUES = [
  { name: 'joute', isUrgent: false },
  { name: 'joute-urgent', isUrgent: true },
];

type JobData = Pick<Task, 'id'>;
type JobQueue = Queue<JobData, void, string, JobData, void, string, IQueueBackend, unknown>;

interface Backend {
  readonly connection: unknown;
  readonly factory: BackendFactory<IQueueBackend, unknown>;
  readonly redis?: Redis;
}

async function backendFor(
  { databaseUrl, redisUrl, schema }: ReachedServices,
  onError: (error: Error) => void,
): Promise<Backend> {
  if (redisUrl === undefined) {
    await requireRoomForQueue(databaseUrl);
    const tables = queueTables(schema);
    const connection = {
      ...connectionSettings(databaseUrl, APPLICATIONS.queue),
      ...POOL_SETTINGS,
      // Each of the two queues has a pool of its own.
      min: 1,
      onConnect: (client: pg.ClientBase) => prepareSession(client, tables),
      schema: tables.schema,
      migrate: true,
      max: 4,
    };
    return { connection, factory: patientBackend as Backend['factory'] };
  }
  // Commands wait for Redis to come back, however long that takes.
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: null, retryStrategy: () => 1000 });
  redis.on('error', onError);
  return { connection: redis, factory: createRedisBackend as Backend['factory'], redis };
}

/** BullMQ makes its own pool, since it takes no schema with a pool that it is given. */
const patientBackend: typeof createPostgresBackend = (...given) => {
  const backend = createPostgresBackend(...given);
  waitWhenFull(backend.connection.pool as pg.Pool);
  return backend;
};

/** With no Redis, the queue is as reachable as the database. */
function isUp(redis: Redis | undefined): boolean {
  return redis === undefined || redis.status === 'ready';
}

export async function openQueue(
  services: ReachedServices,
  onError: (error: Error) => void,
): Promise<TaskQueue> {
  const { connection, factory, redis } = await backendFor(services, onError);
  // Ended jobs go at once, which frees their id for a retry.
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const queues: { queue: JobQueue; isUrgent: boolean }[] = [];
  // The queues open one after the other, since the first makes BullMQ's tables.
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
    // Strategies run in other processes, so the lock is renewed on time however long a match is.
    // A dead worker's job is back in the queue within the sum of these two.
    lockDuration: 15_000,
    stalledInterval: 5000,
    // The row counts the attempts.
    maxStalledCount: 1000,
    runRetryDelay: 1000,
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
