import type { ReactNode } from 'react';
import { t } from '../../language/language.ts';
import { DisqualifiedBadge } from '../../leaderboard/labels.tsx';
import { formatFigure } from '../../match/Result.tsx';
import { Table } from '../../parts/Table.tsx';

const HEADINGS = {
  rank: t('Rank'),
  wins: t('Wins'),
  losses: t('Losses'),
  points: t('Points'),
  total: t('Total'),
};
type Figure = keyof typeof HEADINGS;

/** A row of a tournament's standings, or of the totals. */
type Row = { team: string; teamId: number; disqualified?: true } & Partial<Record<Figure, number | null>>;

/** The rows that differ between two rankings, with each figure before and after. */
export function StandingsChange({
  before,
  after,
  label = t('What would change'),
}: Record<'before' | 'after', Row[]> & { label?: string }): ReactNode {
  const old = new Map(before.map((row) => [row.teamId, row]));
  const moved = after.filter((row) => JSON.stringify(row) !== JSON.stringify(old.get(row.teamId)));
  if (moved.length === 0) return <p className="notice good">{t('The standings would not change.')}</p>;
  const figures = (Object.keys(HEADINGS) as Figure[]).filter((figure) =>
    [...before, ...after].some((row) => row[figure] !== undefined),
  );
  const change = (figure: Figure, row: Row): ReactNode => {
    const [was, is] = [old.get(row.teamId)?.[figure], row[figure]].map((value) =>
      typeof value === 'number' ? formatFigure(value) : t('none'),
    );
    return was === is ? was : <strong className="change">{`${was} → ${is}`}</strong>;
  };
  return (
    <Table
      label={label}
      rows={moved}
      columns={{
        [t('Team')]: ({ team, disqualified }) => (
          <span>
            <bdi>{team}</bdi> {disqualified && <DisqualifiedBadge />}
          </span>
        ),
        ...Object.fromEntries(figures.map((figure) => [HEADINGS[figure], (row: Row) => change(figure, row)])),
      }}
    />
  );
}
