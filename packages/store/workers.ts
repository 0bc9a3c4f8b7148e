// Workers say that they are here, for the organizers' page and the forecast. No verdict depends on it.

import type { WorkerView } from '#api/organizing.ts';
import type { Database } from './database.ts';

export const HEARTBEAT_MS = 2000;
/** A worker is present if it has been heard from within this time. */
const PRESENT_SECONDS = 10;

export type Heartbeat = Pick<
  WorkerView,
  'name' | 'jobs' | 'busy' | 'judged' | 'problem' | 'cores' | 'slowdown' | 'wall' | 'speed' | 'linkId'
>;

/** The time comes from the database's clock, since a lab machine's may be wrong. */
export async function noteHeartbeats(db: Database, heartbeats: readonly Heartbeat[]): Promise<void> {
  if (heartbeats.length === 0) return;
  await db.$executeRaw`
    INSERT INTO "Worker" (name, jobs, busy, judged, problem, cores, slowdown, wall, speed, "linkId")
    SELECT DISTINCT ON (name) name, jobs, busy, judged, problem, cores, slowdown, wall, speed, "linkId"
    FROM json_populate_recordset(NULL::"Worker", ${JSON.stringify(heartbeats)}::text::json)
    ON CONFLICT (name) DO UPDATE SET jobs = excluded.jobs, busy = excluded.busy, judged = excluded.judged,
      problem = excluded.problem, cores = excluded.cores, slowdown = excluded.slowdown, wall = excluded.wall,
      speed = excluded.speed, "seenAt" = now() AT TIME ZONE 'UTC'`;
}

export async function noteDeparture(db: Database, name: string): Promise<void> {
  await db.worker.deleteMany({ where: { name } });
}

/** A worker that fell silent stays listed for a while, so that an organizer sees which machine it was. */
export function listWorkers(db: Database): Promise<WorkerView[]> {
  return db.$queryRaw`
    SELECT name, jobs, busy, judged, problem, cores, slowdown, wall, speed, "linkId",
      "seenAt" > now() AT TIME ZONE 'UTC' - make_interval(secs => ${PRESENT_SECONDS}) AS "isPresent"
    FROM "Worker" WHERE "seenAt" > now() AT TIME ZONE 'UTC' - interval '15 minutes' ORDER BY name`;
}

/**
 * Whether work waits, while every worker of the last `seconds` has fallen silent without leaving. Earlier
 * workers are left out, so that a server is healthy after a power cut, before any worker has started again.
 * So are joined machines, which come and go.
 */
export async function isWorkAbandoned(db: Database, seconds: number): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`
    SELECT 1 WHERE (SELECT extract(epoch FROM now() AT TIME ZONE 'UTC' - max("seenAt"))::float8 FROM "Worker" WHERE "linkId" IS NULL)
        BETWEEN ${PRESENT_SECONDS} AND ${seconds}
      AND EXISTS (
        SELECT 1 FROM "Task" task LEFT JOIN "Series" s ON s.id = task."seriesId"
        WHERE NOT task.stuck AND coalesce(s.status, 'running') = 'running')`;
  return rows.length > 0;
}

export function canJudge({ isPresent, problem }: WorkerView): boolean {
  return isPresent && problem === null;
}
