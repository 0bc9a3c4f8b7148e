import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { pathOf } from '#api/client.ts';
import { CSV_QUERY, useApi, useTournaments } from '../../client/api.ts';
import { Countdown } from '../../contest/Countdown.tsx';
import { useContest } from '../../contest/contest.ts';
import { isSimple, nameOf } from '../../contest/stages.ts';
import { When } from '../../contest/When.tsx';
import { rich, t } from '../../language/language.ts';
import { StatusBadge } from '../../leaderboard/labels.tsx';
import { Card, Loaded } from '../../parts/parts.tsx';
import { Extensions } from '../Extensions.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { Gradebook } from '../teams/Gradebook.tsx';
import { Announce } from './Announce.tsx';
import { ForecastCard } from './Forecast.tsx';
import { TournamentCard } from './TournamentCard.tsx';

export function TournamentsPage(): ReactNode {
  const { slug, stages } = useContest();
  const everyone = useOverview().teams;
  const hasStudents = everyone.some(({ members }) => members.length > 0);
  const teams = everyone.filter(({ withdrawn }) => !withdrawn);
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
          <RejectedReferences />
          <Extensions latest={tournaments.find(({ status }) => status !== 'cancelled')?.kind} />
          {!isSimple(stages) && (
            <p>
              <Link to="settings#stages">{t('Change the stages')}</Link>
            </p>
          )}
          <div className="columns pairs">
            {stages.map((stage) => (
              <TournamentCard
                key={stage.key}
                stage={stage}
                runs={tournaments.filter(({ kind }) => kind === stage.key)}
              />
            ))}
            <ForecastCard />
            <Card title={t('Results and records')}>
              <ul className="history">
                {tournaments.map((each) => (
                  <li key={each.id} className="row">
                    <Link to={`t/${each.id}`}>
                      {nameOf(each)} #{each.id}
                    </Link>
                    <StatusBadge tournament={each} /> <When time={each.startedAt} />
                  </li>
                ))}
              </ul>
              {hasStudents && tournaments.some(({ isFinal, status }) => isFinal && status === 'finished') && (
                <>
                  <p>
                    <a href={pathOf('GET /contests/:slug/grades.csv', { slug, query: CSV_QUERY })}>
                      {t('Download each student’s grade')}
                    </a>
                  </p>
                  <Gradebook />
                </>
              )}
              <p>
                <a href={pathOf('GET /contests/:slug/archive.zip', { slug })}>{t('Download the archive')}</a>
              </p>
              <p className="hint">
                {rich(
                  'It holds the settings, the entries and every match. Unzip it and open index.html to see the standings and replays with no server. From it, {command} works out the standings again.',
                  { command: <code>joute verify</code> },
                )}
              </p>
            </Card>
          </div>
          <Announce />
        </>
      )}
    </Loaded>
  );
}

function RejectedReferences(): ReactNode {
  const { slug } = useContest();
  const { references = [] } =
    useApi('GET /contests/:slug/references', { slug }, { refetchInterval: 5000 }).data ?? {};
  const rejected = references.filter(({ entry, latest }) => entry === null && latest?.status === 'rejected');
  if (rejected.length === 0) return null;
  return (
    <p className="notice bad">
      {rich('<link>These references were rejected</link>, so they do not play: {names}.', {
        link: (words) => <Link to="settings">{words}</Link>,
        names: rejected.map(({ name }) => name).join(', '),
      })}
    </p>
  );
}
