import type { WorkerLinkView } from '#api/worker-links.ts';
import type { Database, WorkerLink } from '#store/database.ts';

/** It says how many matches each link's machines played, and nothing of how they ended. */
export async function viewWorkerLinks(db: Database, links: readonly WorkerLink[]): Promise<WorkerLinkView[]> {
  const counts = await db.match.groupBy({
    by: ['workerLinkId', 'seriesId'],
    where: { workerLinkId: { in: links.map(({ id }) => id) } },
    _count: true,
  });
  const tournaments = await db.tournament.findMany({
    where: {
      seriesId: { in: [...new Set(counts.flatMap(({ seriesId }) => seriesId ?? []))] },
      series: { status: { not: 'cancelled' } },
    },
    orderBy: { id: 'desc' },
    select: {
      id: true,
      seriesId: true,
      series: { select: { status: true, finishedAt: true } },
      stage: { select: { key: true, name: true } },
      contest: { select: { slug: true, name: true } },
      rejudges: { where: { status: 'open' }, select: { id: true } },
    },
  });
  const countsByLink = Map.groupBy(counts, ({ workerLinkId }) => workerLinkId);
  return links.map(({ id, name, createdAt, endedAt }) => {
    const matchesIn = new Map(countsByLink.get(id)?.map(({ seriesId, _count }) => [seriesId, _count]));
    return {
      id,
      name,
      createdAt: createdAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
      played: tournaments
        .filter(({ seriesId }) => matchesIn.has(seriesId))
        .map(({ id, seriesId, series, stage, contest, rejudges }) => ({
          id,
          kind: stage.key,
          name: stage.name,
          status: series.status,
          finishedAt: series.finishedAt?.toISOString() ?? null,
          contest: contest.slug,
          contestName: contest.name,
          matches: Number(matchesIn.get(seriesId)),
          hasOpenRejudge: rejudges.length > 0,
        })),
    };
  });
}
