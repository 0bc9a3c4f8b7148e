import type { PracticeReport } from '#api/practice.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { compare } from '#core/ranking/comparison.ts';
import type { Database } from '#store/database.ts';
import { settingsOf } from '../contests/settings.ts';
import { summarizeFriendlies } from '../matches/friendlies.ts';

/** How an upload did against the team's previous entry, and against the house. */
export async function reportOn(db: Database, submissionId: number): Promise<PracticeReport> {
  const friendlies = await db.match.findMany({
    where: { owner: { submissionId, seriesId: { not: null } }, purpose: { in: ['comparison', 'house'] } },
    orderBy: { id: 'asc' },
  });
  const compared = friendlies.filter(({ purpose }) => purpose === 'comparison');
  const trials = compared
    .filter(({ status }) => status === 'finished')
    .map((match) => ({
      record: JSON.parse(String(match.record)) as MatchRecord,
      isOwn: match.seats.map((id) => id === match.ownerId),
    }));
  // An opening may favour a seat, so it counts only once it has been played from both.
  const paired = [...Map.groupBy(trials, ({ record }) => record.seed).values()]
    .filter((pair) => pair.length === 2)
    .flat();
  const series = await db.series.findUnique({ where: { id: compared.at(0)?.seriesId ?? 0 } });
  const isDone = compared.every(({ status }) => status !== 'waiting');
  return {
    comparison: series && isDone && paired.length > 0 ? compare(paired, settingsOf(series)) : null,
    matches: await summarizeFriendlies(db, friendlies),
  };
}
