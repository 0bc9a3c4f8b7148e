import type { TournamentStatus } from './stages.ts';
import type { StandingsRow } from './standings.ts';

const BEST_POINTS = 8;

/** By the contest's own table, or else: first place by how well it played, the others by rank, and all at least 1. */
export function awardPoints(
  standings: readonly StandingsRow[],
  byRank: readonly number[] | null = null,
): StandingsRow[] {
  if (byRank !== null)
    return standings.map((row) => ({ ...row, points: byRank[Math.min(row.rank, byRank.length) - 1] }));
  if (standings.length === 0) return [];
  const { wins, draws, losses } = standings[0];
  const matches = wins + draws + losses;
  const top = matches === 0 ? 1 : Math.max(1, Math.ceil((BEST_POINTS * wins) / matches));
  const count = standings.length;
  return standings.map((row) => ({
    ...row,
    points: Math.max(1, Math.round((top * (count - row.rank + 1)) / count)),
  }));
}

/** Only a final that was not cancelled earns points. */
export function withPoints(
  standings: StandingsRow[],
  { isFinal, status }: { isFinal: boolean; status: TournamentStatus },
  byRank: readonly number[] | null,
): StandingsRow[] {
  return isFinal && status !== 'cancelled' ? awardPoints(standings, byRank) : standings;
}
