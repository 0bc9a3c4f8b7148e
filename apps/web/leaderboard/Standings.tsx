import type { ReactNode } from 'react';
import type { LadderRow } from '#core/api.ts';
import type { StandingsRow } from '#core/standings.ts';
import { t } from '../language/language.ts';
import { useOwnTeam } from '../shell/ContestLayout.tsx';
import { Badge } from '../shell/parts.tsx';

/** More teams than this do not fit on a projector in one column. */
export const CROWD = 10;

interface Props {
  rows: (StandingsRow & Partial<LadderRow>)[];
  /** What a full bar stands for. Without it, each row's own matches. */
  matchesEach?: number;
  isFinal?: boolean;
}

/** Up to three columns on a wide screen. On a narrow one they follow each other. */
export function Standings({ rows, ...rest }: Props): ReactNode {
  const columns = Math.min(3, Math.ceil(rows.length / CROWD));
  const height = Math.ceil(rows.length / columns);
  const starts = Array.from({ length: columns }, (_, column) => column * height);
  return (
    <div className="ranking">
      {starts.map((start) => (
        <Column key={start} rows={rows.slice(start, start + height)} {...rest} />
      ))}
    </div>
  );
}

function Column({ rows, matchesEach, isFinal }: Props): ReactNode {
  const own = useOwnTeam();
  const hasPoints = rows[0].points !== undefined;
  const figures = [
    t('Wins'),
    t('Draws'),
    t('Losses'),
    ...(hasPoints ? [isFinal ? t('Points') : t('Points so far')] : []),
  ];
  return (
    <table className="standings" aria-label={t('Standings')}>
      <thead>
        <tr>
          <th scope="col">{t('Rank')}</th>
          <th scope="col">{t('Team')}</th>
          <td className="bar" />
          {figures.map((figure) => (
            <th key={figure} scope="col" className="number">
              {figure}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, rank, team, house, wins, draws, losses, points }) => {
          const played = wins + draws + losses;
          const share = (count: number): string => `${(100 * count) / (matchesEach ?? (played || 1))}%`;
          return (
            <tr key={id ?? team} className={!house && own?.name === team ? 'own' : undefined}>
              <td>
                <span className="rank" data-rank={played > 0 ? rank : undefined}>
                  {played > 0 || isFinal ? rank : '–'}
                </span>
              </td>
              <th scope="row">
                <bdi>{team}</bdi> {house && <Badge tone="plain">{t('House')}</Badge>}
              </th>
              <td className="bar">
                <div>
                  <span className="won" style={{ width: share(wins) }} />
                  <span className="drawn" style={{ width: share(draws) }} />
                  <span className="lost" style={{ width: share(losses) }} />
                </div>
              </td>
              <td className="number strong">{wins}</td>
              <td className="number">{draws}</td>
              <td className="number">{losses}</td>
              {hasPoints && <td className="number points">{points}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
