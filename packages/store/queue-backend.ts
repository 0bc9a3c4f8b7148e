// Where BullMQ keeps its jobs, and the terms on which they are taken.
import { type BackendFactory, createRedisBackend, type IQueueBackend } from 'bullmq';
import { Redis } from 'ioredis';
import { sharedPostgresBackend } from './connection/queue-connection.ts';
import { requireRoomForQueue } from './connection/requirements.ts';
import type { Task } from './database.ts';
import type { ReachedServices } from './services.ts';

/** Urgent tasks have their own queue, so that a worker takes one even while all its cores play matches. */
export const QUEUES = [
  { name: 'joute', isUrgent: false },
  { name: 'joute-urgent', isUrgent: true },
];

export type JobData = Pick<Task, 'id'>;

/** For every BullMQ `Worker`. */
export const LOCK_OPTIONS = {
  // Strategies run in other processes, so the lock is renewed on time however long a match is.
  // A dead worker's job is back in the queue within the sum of these two.
  lockDuration: 15_000,
  stalledInterval: 5000,
  // The row counts the attempts.
  maxStalledCount: 1000,
  runRetryDelay: 1000,
};

export interface Backend {
  readonly connection: unknown;
  readonly factory: BackendFactory<IQueueBackend, unknown>;
  readonly redis?: Redis;
}

/** Each call costs one connection, however many queues use what it gives. */
export async function backendFor(
  { databaseUrl, redisUrl, schema }: ReachedServices,
  onError: (error: Error) => void,
): Promise<Backend> {
  if (redisUrl === undefined) {
    await requireRoomForQueue(databaseUrl);
    return { connection: {}, factory: sharedPostgresBackend(databaseUrl, schema) as Backend['factory'] };
  }
  // Commands wait for Redis to come back, however long that takes.
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: null, retryStrategy: () => 1000 });
  redis.on('error', onError);
  return { connection: redis, factory: createRedisBackend as Backend['factory'], redis };
}

/** With no Redis, the queue is as reachable as the database. */
export function isUp(redis: Redis | undefined): boolean {
  return redis === undefined || redis.status === 'ready';
}
