import type { MatchSummary } from '#api/matches.ts';
import { FAULTS } from '#core/match/faults.ts';
import type { Database } from '#store/database.ts';
import { SUMMARY, summarizeMatches } from '../matches/matches.ts';
import type { Snapshot } from '../tournaments/scoreboard.ts';

const LATEST = 60;
const SHOWN = 4;

/** The latest matches between neighbours in the standings, or in a pairing that is nearly level. One a pairing. In a game for one, any will do. */
export async function closeMatches(
  db: Database,
  { tournament, crossTable }: Snapshot,
): Promise<MatchSummary[]> {
  const { teamIds: ranked, wins } = crossTable();
  const rows = await db.match.findMany({
    where: {
      seriesId: tournament.seriesId,
      finishOrder: { gt: tournament.matchesDone - LATEST },
      reason: { notIn: [...FAULTS] },
    },
    orderBy: { finishOrder: 'desc' },
    select: SUMMARY,
  });
  const isClose = (a: number, b: number): boolean =>
    a >= 0 &&
    b >= 0 &&
    (Math.abs(a - b) === 1 || Math.abs(wins[a][b] - wins[b][a]) < Math.min(3, wins[a][b] + wins[b][a]));
  const close = (await summarizeMatches(db, rows)).filter(({ teamIds }) => {
    const places = teamIds.map((id) => ranked.indexOf(id));
    return places.length === 1 || places.some((a) => places.some((b) => a < b && isClose(a, b)));
  });
  return [...Map.groupBy(close, ({ players }) => JSON.stringify(players.toSorted())).values()]
    .slice(0, SHOWN)
    .map(([latest]) => latest);
}
