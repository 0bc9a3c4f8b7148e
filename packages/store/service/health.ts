import type { ServerResponse } from 'node:http';
import type { Storage } from '#core/service.ts';
import type { Database } from '../database.ts';

interface Conditions {
  /** Whether it is within reach. */
  readonly queue: boolean;
  readonly storage?: Storage;
  /** False if there are workers, and none of them can run strategies. */
  hasSandbox(): Promise<boolean>;
  /** False if work waits, and the only workers have fallen silent. */
  isJudging?(): Promise<boolean>;
}

/** Answers a health check with 200 or 503. The disk, the sandbox and judging are named only when something is wrong. */
export async function answerHealth(
  response: ServerResponse,
  db: Database,
  { queue, storage = 'ok', hasSandbox, isJudging = async () => true }: Conditions,
): Promise<void> {
  const { database, sandbox, judging } = await db.$queryRaw`SELECT 1`
    .then(async () => ({ database: true, sandbox: await hasSandbox(), judging: await isJudging() }))
    .catch(() => ({ database: false, sandbox: true, judging: true }));
  const isHealthy = database && queue && sandbox && judging && storage !== 'full';
  response.writeHead(isHealthy ? 200 : 503, { 'Content-Type': 'application/json' });
  response.end(
    JSON.stringify({
      database,
      queue,
      ...(storage !== 'ok' && { storage }),
      ...(!sandbox && { sandbox }),
      ...(!judging && { judging }),
    }),
  );
}
