import { PRACTICE, REQUESTED } from '#core/match/friendly.ts';
import type { QueueView } from '#core/organizer-api.ts';
import { storageOf } from '#store/embedded/storage.ts';
import { listWorkers } from '#store/workers.ts';
import type { Platform } from '../platform.ts';

/** Of every contest. The rows are counted, since the queue holds only the next few of them. */
export async function readQueue({ config, db, queue }: Platform): Promise<QueueView> {
  const [counts] = await db.$queryRaw<(QueueView['waiting'] & { stuck: number })[]>`
    WITH work AS (
      SELECT 'checks' AS kind, stuck FROM "Submission" WHERE status = 'checking'
      UNION ALL SELECT 'requests', stuck FROM "Friendly" WHERE status = 'waiting' AND purpose = ANY(${REQUESTED}::"Purpose"[])
      UNION ALL SELECT 'practice', stuck FROM "Friendly" WHERE status = 'waiting' AND purpose = ANY(${PRACTICE}::"Purpose"[])
      UNION ALL SELECT 'matches', m.stuck FROM "Tournament" t JOIN "Match" m ON m."tournamentId" = t.id
        WHERE t.status IN ('running', 'finished') AND m.finished = false
    )
    SELECT (count(*) FILTER (WHERE kind = 'checks'))::int AS checks, (count(*) FILTER (WHERE kind = 'requests'))::int AS requests,
      (count(*) FILTER (WHERE kind = 'matches'))::int AS matches, (count(*) FILTER (WHERE kind = 'practice'))::int AS practice,
      (count(*) FILTER (WHERE stuck))::int AS stuck
    FROM work`;
  const { stuck, ...waiting } = counts;
  return {
    workers: await listWorkers(db),
    waiting,
    stuck,
    isReachable: queue.isReachable(),
    storage: storageOf(config.dataFolder),
  };
}
