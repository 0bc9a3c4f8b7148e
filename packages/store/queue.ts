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
import type { Services } from './services.ts';

export interface Task {
  readonly kind: 'check' | 'match';
  /** Of the submission or the match. */
  readonly id: number;
}

export interface Offer extends Task {
  /** 1 goes first. */
  readonly priority: number;
}

export interface TaskQueue {
  /** A task that is already waiting or running is left as it is. */
  offer(offers: readonly Offer[]): Promise<void>;
  isReachable(): boolean;
  close(): Promise<void>;
}

export interface TaskConsumer {
  /** Takes no more tasks, and waits for those in hand. */
  drain(): Promise<void>;
  isReachable(): boolean;
}

const QUEUE = 'joute';

interface Backend {
  readonly connection: unknown;
  readonly factory: BackendFactory<IQueueBackend, unknown>;
  readonly redis?: Redis;
}

function backendFor({ databaseUrl, redisUrl }: Services, onError: (error: Error) => void): Backend {
  if (redisUrl === undefined) {
    const connection = { connectionString: databaseUrl, migrate: true, max: 4 };
    return { connection, factory: createPostgresBackend as Backend['factory'] };
  }
  // Commands wait for Redis to come back, however long that takes.
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: null, retryStrategy: () => 1000 });
  redis.on('error', onError);
  return { connection: redis, factory: createRedisBackend as Backend['factory'], redis };
}

/** With no Redis, the queue is as reachable as the database. */
function isUp(redis: Redis | undefined): boolean {
  return redis === undefined || redis.status === 'ready';
}

export function taskKey({ kind, id }: Task): string {
  return `${kind}-${id}`;
}

export async function openQueue(services: Services, onError: (error: Error) => void): Promise<TaskQueue> {
  const { connection, factory, redis } = backendFor(services, onError);
  // Ended jobs go at once, which frees their id for a retry.
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const queue = new Queue(QUEUE, { connection, defaultJobOptions }, factory);
  queue.on('error', onError);
  await queue.waitUntilReady();

  return {
    async offer(offers) {
      await queue.addBulk(
        offers.map(({ kind, id, priority }) => ({
          name: kind,
          data: { id },
          opts: { jobId: taskKey({ kind, id }), priority },
        })),
      );
    },
    isReachable: () => isUp(redis),
    async close() {
      await queue.close();
      redis?.disconnect();
    },
  };
}

export async function consumeTasks(
  services: Services,
  jobs: number,
  perform: (task: Task) => Promise<void>,
  onError: (error: Error) => void,
): Promise<TaskConsumer> {
  const { connection, factory, redis } = backendFor(services, onError);
  const worker = new Worker<{ id: number }, void, Task['kind'], IQueueBackend, number, unknown>(
    QUEUE,
    (job) => perform({ kind: job.name, id: job.data.id }),
    {
      connection,
      concurrency: jobs,
      // Strategies run in other processes, so the lock is renewed on time however long a match is.
      // A dead worker's job is back in the queue within the sum of these two.
      lockDuration: 15_000,
      stalledInterval: 5000,
      // The row counts the attempts.
      maxStalledCount: 1000,
      runRetryDelay: 1000,
    },
    factory,
  );
  worker.on('error', onError);
  await worker.waitUntilReady();

  return {
    isReachable: () => isUp(redis),
    async drain() {
      await worker.close();
      redis?.disconnect();
    },
  };
}
