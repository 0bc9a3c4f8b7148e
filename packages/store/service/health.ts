import type { ServerResponse } from 'node:http';
import type { Database } from '../database.ts';

/** Answers a health check: 200 when the database and the queue are both within reach. */
export async function answerHealth(
  response: ServerResponse,
  db: Database,
  queue: { isReachable(): boolean },
): Promise<void> {
  const database = await db.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
  const health = { database, queue: queue.isReachable() };
  response.writeHead(health.database && health.queue ? 200 : 503, { 'Content-Type': 'application/json' });
  response.end(JSON.stringify(health));
}
