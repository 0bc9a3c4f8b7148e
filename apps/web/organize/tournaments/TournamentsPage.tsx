import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { pathOf } from '#api/client.ts';
import { STAGE_KEYS } from '#core/ranking/stages.ts';
import { useTournaments } from '../../api.ts';
import { rich, t } from '../../language/language.ts';
import { DAYS, StatusBadge } from '../../leaderboard/labels.tsx';
import { Countdown } from '../../shell/Countdown.tsx';
import { useContest } from '../../shell/contest.ts';
import { Loaded, When } from '../../shell/parts.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { ForecastCard } from './Forecast.tsx';
import { TournamentCard } from './TournamentCard.tsx';

export function TournamentsPage(): ReactNode {
  const { slug } = useContest();
  const teams = useOverview().teams.filter(({ withdrawn }) => !withdrawn);
  const missing = teams.filter(({ entry }) => entry === null).length;
  const link = (words: ReactNode[]): ReactNode => <Link to="teams">{words}</Link>;
  return (
    <Loaded query={useTournaments(slug)}>
      {({ tournaments }) => (
        <>
          <Countdown />
          {teams.length === 0 && (
            <p className="notice">
              {rich('There is no team yet. <link>Import your roster</link>, or let teams sign up.', { link })}
            </p>
          )}
          {missing > 0 && (
            <p className="notice">
              {rich(
                '<link>{count, plural, one {# team has} other {# teams have}} no working entry</link> yet.',
                { link, count: missing },
              )}
            </p>
          )}
          <div className="columns pairs">
            {STAGE_KEYS.map((kind) => (
              <TournamentCard
                key={kind}
                kind={kind}
                runs={tournaments.filter((each) => each.kind === kind)}
              />
            ))}
            <ForecastCard />
            <section className="card">
              <h2>{t('Results and records')}</h2>
              <ul className="history">
                {tournaments.map((each) => (
                  <li key={each.id} className="row">
                    <Link to={`t/${each.id}`}>
                      {DAYS[each.kind]} #{each.id}
                    </Link>
                    <StatusBadge tournament={each} /> <When time={each.startedAt} />
                  </li>
                ))}
              </ul>
              <p>
                <a href={pathOf('GET /contests/:slug/archive.zip', { slug })}>{t('Download the archive')}</a>
              </p>
              <p className="hint">
                {rich(
                  'It holds the settings, the entries and every match. From it, {command} works out the standings again, offline.',
                  { command: <code>joute verify</code> },
                )}
              </p>
            </section>
          </div>
        </>
      )}
    </Loaded>
  );
}
