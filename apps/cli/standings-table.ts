import type { StandingsRow } from '#core/ranking/standings.ts';
import { printable } from '#core/text/text.ts';
import { t } from './language.ts';

const HEADINGS = {
  wins: t('Wins'),
  draws: t('Draws'),
  losses: t('Losses'),
  place: t('Place'),
  score: t('Score'),
  pairingPoints: t('Pairs'),
  buchholz: t('Buchholz'),
  rating: t('Rating'),
  points: t('Points'),
};

/** Returns a heading line and one line for each team, with a column for each figure that the rows have. */
export function standingsTable(standings: readonly StandingsRow[]): string[] {
  const width = Math.max(t('Team').length, ...standings.map(({ team }) => printable(team).length));
  const figures = (Object.keys(HEADINGS) as (keyof typeof HEADINGS)[]).filter((name) =>
    standings.some((row) => row[name] !== undefined),
  );
  const line = (rank: unknown, team: string, cells: unknown[]): string =>
    `${String(rank).padStart(4)}  ${printable(team).padEnd(width)}${cells.map((cell, at) => ` ${cell}`.padStart(['score', 'buchholz'].includes(figures[at]) ? 11 : 8)).join('')}`;
  const cellOf = (row: StandingsRow, name: keyof typeof HEADINGS): unknown =>
    (name === 'place' || name === 'score' ? row[name]?.toFixed(2) : row[name]) ?? '-';
  return [
    line(
      t('Rank'),
      t('Team'),
      figures.map((name) => HEADINGS[name]),
    ),
    ...standings.map(
      (row) =>
        line(
          row.rank ?? '-',
          row.team,
          figures.map((name) => cellOf(row, name)),
        ) + (row.disqualified ? `  ${t('disqualified')}` : ''),
    ),
  ];
}
