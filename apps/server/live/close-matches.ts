import type { MatchSummary } from '#core/api.ts';
import { FAULTS } from '#core/match/record.ts';
import type { Database } from '#store/database.ts';
import { SUMMARY, summarizeMatch } from '../matches/matches.ts';
import type { Snapshot } from '../tournaments/scoreboard.ts';

const LATEST = 60;
const SHOWN = 4;

/** The latest matches between neighbours in the standings, or in a pairing that is nearly level. One a pairing. */
export async function closeMatches(db: Database, { view, crossTable }: Snapshot): Promise<MatchSummary[]> {
  const { teams, wins } = crossTable();
  const rows = await db.match.findMany({
    where: {
      tournamentId: view.id,
      finishOrder: { gt: view.matchesDone - LATEST },
      reason: { notIn: [...FAULTS] },
    },
    orderBy: { finishOrder: 'desc' },
    select: SUMMARY,
  });
  const close = rows.map(summarizeMatch).filter(({ players }) => {
    const [a, b] = players.map((team) => teams.indexOf(team));
    return (
      a >= 0 &&
      b >= 0 &&
      (Math.abs(a - b) === 1 || Math.abs(wins[a][b] - wins[b][a]) < Math.min(3, wins[a][b] + wins[b][a]))
    );
  });
  return [...Map.groupBy(close, ({ players }) => JSON.stringify(players.toSorted())).values()]
    .slice(0, SHOWN)
    .map(([latest]) => latest);
}
