import type { ServerResponse } from 'node:http';
import type { Storage } from '#core/service.ts';
import type { Database } from '../database.ts';

/** Answers a health check: 200 when the database and the queue are both within reach, and the disk is not full. */
export async function answerHealth(
  response: ServerResponse,
  db: Database,
  queue: { isReachable(): boolean },
  storage?: Storage,
): Promise<void> {
  const database = await db.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
  const health = { database, queue: queue.isReachable(), storage };
  response.writeHead(health.database && health.queue && storage !== 'full' ? 200 : 503, {
    'Content-Type': 'application/json',
  });
  response.end(JSON.stringify(health));
}
