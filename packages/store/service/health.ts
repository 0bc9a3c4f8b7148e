import type { ServerResponse } from 'node:http';
import type { Storage } from '#core/service.ts';
import type { Database } from '../database.ts';

interface Conditions {
  /** Whether it is within reach. */
  readonly queue: boolean;
  readonly storage?: Storage;
  /** False if there are workers, and none of them can run strategies. */
  hasSandbox(): Promise<boolean>;
}

/** Answers a health check with 200 or 503. The disk and the sandbox are named only when something is wrong. */
export async function answerHealth(
  response: ServerResponse,
  db: Database,
  { queue, storage = 'ok', hasSandbox }: Conditions,
): Promise<void> {
  const { database, sandbox } = await db.$queryRaw`SELECT 1`
    .then(async () => ({ database: true, sandbox: await hasSandbox() }))
    .catch(() => ({ database: false, sandbox: true }));
  const isHealthy = database && queue && sandbox && storage !== 'full';
  response.writeHead(isHealthy ? 200 : 503, { 'Content-Type': 'application/json' });
  response.end(
    JSON.stringify({ database, queue, ...(storage !== 'ok' && { storage }), ...(!sandbox && { sandbox }) }),
  );
}
