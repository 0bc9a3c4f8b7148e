// Workers say that they are here, for the organizers' page and the forecast. No verdict depends on it.

import type { WorkerView } from '#api/organizing.ts';
import type { Database } from './database.ts';

export const HEARTBEAT_MS = 2000;

/** The time comes from the database's clock, since a lab machine's may be wrong. */
export async function noteHeartbeat(
  db: Database,
  { name, jobs, busy, judged, problem, cores, slowdown }: Omit<WorkerView, 'isPresent'>,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Worker" (name, jobs, busy, judged, problem, cores, slowdown)
    VALUES (${name}, ${jobs}, ${busy}, ${judged}, ${problem}, ${cores}, ${slowdown})
    ON CONFLICT (name) DO UPDATE SET jobs = ${jobs}, busy = ${busy}, judged = ${judged}, problem = ${problem},
      cores = ${cores}, slowdown = ${slowdown}, "seenAt" = now() AT TIME ZONE 'UTC'`;
}

export async function noteDeparture(db: Database, name: string): Promise<void> {
  await db.worker.deleteMany({ where: { name } });
}

/** A worker that fell silent stays listed for a while, so that an organizer sees which machine it was. */
export function listWorkers(db: Database): Promise<WorkerView[]> {
  return db.$queryRaw`
    SELECT name, jobs, busy, judged, problem, cores, slowdown, "seenAt" > now() AT TIME ZONE 'UTC' - interval '10 seconds' AS "isPresent"
    FROM "Worker" WHERE "seenAt" > now() AT TIME ZONE 'UTC' - interval '15 minutes' ORDER BY name`;
}

export function canJudge({ isPresent, problem }: WorkerView): boolean {
  return isPresent && problem === null;
}

export async function coresPresent(db: Database): Promise<number> {
  return (await listWorkers(db)).filter(canJudge).reduce((sum, { jobs }) => sum + jobs, 0);
}
