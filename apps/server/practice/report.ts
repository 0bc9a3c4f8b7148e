import type { PracticeReport } from '#core/api.ts';
import type { Seat } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { compare } from '#core/ranking/comparison.ts';
import type { Database } from '#store/database.ts';
import { summarize, WITH_TEAMS } from '../friendlies/friendlies.ts';

/** How an upload did against the team's previous entry, and against the house. */
export async function reportOn(db: Database, submissionId: number): Promise<PracticeReport> {
  const friendlies = await db.friendly.findMany({
    where: { submissionId, retired: false, purpose: { in: ['comparison', 'house'] } },
    orderBy: { id: 'asc' },
    include: WITH_TEAMS,
  });
  const compared = friendlies.filter(({ purpose }) => purpose === 'comparison');
  const trials = compared
    .filter(({ status }) => status === 'finished')
    .map(({ record, seat }) => ({ record: JSON.parse(record) as MatchRecord, seat: seat as Seat }));
  // An opening may favour a seat, so it counts only once it has been played from both.
  const paired = [...Map.groupBy(trials, ({ record }) => record.seed).values()]
    .filter((pair) => pair.length === 2)
    .flat();
  const isDone = compared.every(({ status }) => status !== 'waiting');
  return {
    comparison: isDone && paired.length > 0 ? compare(paired) : null,
    matches: await summarize(db, friendlies),
  };
}
