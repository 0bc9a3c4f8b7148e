import type { PracticeReport } from '#api/practice.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { compare } from '#core/ranking/comparison.ts';
import type { Database } from '#store/database.ts';
import { ownSeatOf, summarizeFriendlies } from '../matches/friendlies.ts';

/** How an upload did against the team's previous entry, and against the house. */
export async function reportOn(db: Database, submissionId: number): Promise<PracticeReport> {
  const friendlies = await db.match.findMany({
    where: { owner: { submissionId, seriesId: { not: null } }, purpose: { in: ['comparison', 'house'] } },
    orderBy: { id: 'asc' },
  });
  const compared = friendlies.filter(({ purpose }) => purpose === 'comparison');
  const trials = compared
    .filter(({ status }) => status === 'finished')
    .map((match) => ({ record: JSON.parse(String(match.record)) as MatchRecord, seat: ownSeatOf(match) }));
  // An opening may favour a seat, so it counts only once it has been played from both.
  const paired = [...Map.groupBy(trials, ({ record }) => record.seed).values()]
    .filter((pair) => pair.length === 2)
    .flat();
  const isDone = compared.every(({ status }) => status !== 'waiting');
  return {
    comparison: isDone && paired.length > 0 ? compare(paired) : null,
    matches: await summarizeFriendlies(db, friendlies),
  };
}
