import type { StandingsRow } from '#core/ranking/standings.ts';
import { printable } from '#core/text/text.ts';

/** Returns a heading line and one line for each team, with a column of points if the rows have them. */
export function standingsTable(standings: readonly StandingsRow[]): string[] {
  const width = Math.max('Team'.length, ...standings.map(({ team }) => printable(team).length));
  const columns = standings.some(({ points }) => points !== undefined) ? 4 : 3;
  const line = (rank: unknown, team: string, ...counts: unknown[]): string =>
    `${String(rank).padStart(4)}  ${printable(team).padEnd(width)}${counts
      .slice(0, columns)
      .map((count) => String(count).padStart(8))
      .join('')}`;
  return [
    line('Rank', 'Team', 'Wins', 'Draws', 'Losses', 'Points'),
    ...standings.map(({ rank, team, wins, draws, losses, points }) =>
      line(rank ?? '-', team, wins, draws, losses, points ?? '-'),
    ),
  ];
}
