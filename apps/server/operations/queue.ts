import type { QueueView } from '#api/organizing.ts';
import { storageOf } from '#store/embedded/storage.ts';
import { listWorkers } from '#store/workers.ts';
import type { Platform } from '../http/platform.ts';
import { readMiscounts } from './miscounts.ts';
import { compareSpeeds } from './speed.ts';

/** Describes the queue of all contests together. The rows are counted, since the queue holds only the next few of them. */
export async function readQueue({ config, db, queue }: Platform): Promise<QueueView> {
  const [counts] = await db.$queryRaw<(QueueView['waiting'] & { stuck: number })[]>`
    SELECT (count(*) FILTER (WHERE task.kind = 'check'))::int AS checks, (count(*) FILTER (WHERE task.kind = 'request'))::int AS requests,
      (count(*) FILTER (WHERE task.kind = 'match'))::int AS matches, (count(*) FILTER (WHERE task.kind = 'practice'))::int AS practice,
      (count(*) FILTER (WHERE stuck))::int AS stuck
    FROM "Task" task LEFT JOIN "Series" s ON s.id = task."seriesId" WHERE coalesce(s.status, 'running') = 'running'`;
  const { stuck, ...waiting } = counts;
  return {
    workers: compareSpeeds(await listWorkers(db)),
    waiting,
    stuck,
    isReachable: queue.isReachable(),
    storage: storageOf(config.dataFolder),
    miscounts: await readMiscounts(db),
  };
}
