import type { PropsWithChildren, ReactNode } from 'react';
import { pathOf } from '#api/client.ts';
import type { Totals as TotalsView } from '#api/stages.ts';
import { CSV_QUERY, useApi } from '../client/api.ts';
import { formatAdjustment } from '../contest/Adjustment.tsx';
import { useContest, useOwnTeam } from '../contest/contest.ts';
import { nameOf } from '../contest/stages.ts';
import { locale, t } from '../language/language.ts';
import { Loaded, Scroll } from '../parts/parts.tsx';
import { digitsToTellApart } from './digits.ts';
import { DisqualifiedBadge, DisqualifiedMark } from './labels.tsx';

/** The contest's ranking, where several stages give points or a team has an adjustment. */
export function Totals(): ReactNode {
  const { slug } = useContest();
  const query = useApi('GET /contests/:slug/totals', { slug }, { refetchInterval: 5000 });
  return (
    <div className="leaderboard">
      <h1>{t('Overall')}</h1>
      <Loaded query={query}>
        {(totals) => (
          <TotalsTable totals={totals}>
            <a href={pathOf('GET /contests/:slug/totals.csv', { slug, query: CSV_QUERY })}>
              {t('Download as CSV')}
            </a>
          </TotalsTable>
        )}
      </Loaded>
    </div>
  );
}

export function TotalsTable({ totals, children }: PropsWithChildren<{ totals: TotalsView }>): ReactNode {
  const { stages: columns, rows } = totals;
  const { stages } = useContest();
  const own = useOwnTeam();
  const headingOf = (key: string): string => {
    const stage = stages.find((each) => each.key === key);
    if (stage === undefined) return key;
    return stage.weight === 1 ? nameOf(stage) : `${nameOf(stage)} × ${stage.weight.toLocaleString(locale)}`;
  };
  if (columns.every(({ tournament }) => tournament === null))
    return <p className="notice">{t('No stage has given points yet.')}</p>;
  const outOfDate = stages.filter(({ key }) =>
    columns.some((column) => column.key === key && column.outOfDate),
  );
  const digits = digitsToTellApart(
    rows.map(({ total }) => total),
    3,
  );
  const isAdjusted = rows.some(({ adjustment }) => adjustment !== undefined);
  return (
    <section className="card">
      {outOfDate.map((stage) => (
        <p key={stage.key} className="notice bad">
          {t(
            'These totals are out of date. They count {stage}, whose teams are no longer those that qualify.',
            {
              stage: nameOf(stage),
            },
          )}{' '}
          {t('To put this right, an organizer must run it again.')}
        </p>
      ))}
      <Scroll label={t('Standings')}>
        <table className="standings totals">
          <thead>
            <tr>
              <th scope="col">{t('Rank')}</th>
              <th scope="col">{t('Team')}</th>
              <th scope="col" className="number">
                {t('Total')}
              </th>
              {columns.map(({ key }) => (
                <th key={key} scope="col" className="number">
                  <bdi>{headingOf(key)}</bdi>
                </th>
              ))}
              {isAdjusted && (
                <th scope="col" className="number">
                  {t('Adjustment')}
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ rank, team, teamId, disqualified, points, adjustment, total }) => (
              <tr key={teamId} className={own?.id === teamId ? 'own' : undefined}>
                <td>
                  <span className="rank" data-rank={rank}>
                    {disqualified ? <DisqualifiedMark /> : rank}
                  </span>
                </td>
                <th scope="row">
                  <bdi>{team}</bdi> {disqualified && <DisqualifiedBadge />}
                </th>
                <td className="number points">
                  {total.toLocaleString(locale, { maximumFractionDigits: digits })}
                </td>
                {columns.map(({ key }, at) => (
                  <td key={key} className="number">
                    {points[at]?.toLocaleString(locale) ?? '·'}
                  </td>
                ))}
                {isAdjusted && (
                  <td className="number">{adjustment === undefined ? '·' : formatAdjustment(adjustment)}</td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      <p className="hint">
        {t(
          'Each stage counts by its latest finished run, times its weight. A team that was not in it has 0. A sealed run counts once it is revealed.',
        )}{' '}
        {isAdjusted &&
          t('An adjustment is points that the organizers added or took away. The team is told why.')}{' '}
        {children}
      </p>
    </section>
  );
}
