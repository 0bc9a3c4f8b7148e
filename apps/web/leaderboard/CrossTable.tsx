import { type CSSProperties, memo, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { CrossTableView } from '#api/tournaments.ts';
import { t } from '../language/language.ts';
import { Scroll } from '../parts/parts.tsx';
import { DisqualifiedMark } from './labels.tsx';

interface Props extends Omit<CrossTableView, 'teamIds'> {
  /** With more than two seats, a match counts for every two teams in it. */
  countsPlaces?: boolean;
  /** Where teams meet only the references, just this many are rows. The others are their opponents, and are the columns. */
  rowCount?: number;
  /** By row. */
  disqualified?: readonly boolean[];
  linkTo(row: number, column: number): string;
}

export function CrossTable({
  teams,
  wins,
  draws,
  countsPlaces,
  rowCount,
  disqualified,
  linkTo,
}: Props): ReactNode {
  // Letters are the keys, since a team may have a house strategy's name.
  const lines = teams.map((team, index) => ({ team, index, letter: letterOf(index) }));
  const [rows, columns] =
    rowCount === undefined ? [lines, lines] : [lines.slice(0, rowCount), lines.slice(rowCount)];
  return (
    <section className="card">
      <Scroll label={t('Pairings')}>
        <table className="cross">
          <thead>
            <tr>
              <th scope="col">{t('Pairings')}</th>
              {columns.map(({ team, letter }) => (
                <th key={letter} scope="col" title={team} aria-label={team}>
                  {rowCount === undefined ? letter : <bdi>{team}</bdi>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ team, index: a, letter }) => (
              <tr key={letter}>
                <th scope="row">
                  {rowCount === undefined && <span className="letter">{letter}</span>}{' '}
                  {disqualified?.[a] && <DisqualifiedMark />} <bdi>{team}</bdi>
                </th>
                {columns.map(({ team: rival, index: b, letter: key }) =>
                  a === b ? (
                    <td key={key} className="self" />
                  ) : (
                    <Cell
                      key={key}
                      team={team}
                      rival={rival}
                      won={wins[a][b]}
                      drawn={draws[a][b]}
                      lost={wins[b][a]}
                      link={linkTo(a, b)}
                    />
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      <p className="hint">
        {countsPlaces && `${t('Here, to finish ahead of a team in a match counts as a win against it.')} `}
        {t(
          'Each cell shows the wins and losses of the row’s team against the column’s team. Any draws come after “=”. Choose a cell to watch its matches.',
        )}
      </p>
    </section>
  );
}

/** Columns are named by letters, since numbers would be taken for ranks or team numbers. */
function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

type CellProps = Record<'team' | 'rival' | 'link', string> & Record<'won' | 'drawn' | 'lost', number>;

/** Cells are memoized, since there may be thousands and one result changes few of them. */
const Cell = memo(({ link, ...facts }: CellProps): ReactNode => {
  const { won, drawn, lost } = facts;
  const played = won + lost + drawn;
  if (played === 0) return <td>·</td>;
  return (
    <td
      className={won > lost ? 'ahead' : won < lost ? 'behind' : 'level'}
      style={{ '--margin': Math.abs(won - lost) / played } as CSSProperties}
    >
      <Link to={link} title={t('{team} against {rival}: {won} won, {drawn} drawn, {lost} lost', facts)}>
        {won}–{lost}
        {drawn > 0 && <small> ={drawn}</small>}
      </Link>
    </td>
  );
});
