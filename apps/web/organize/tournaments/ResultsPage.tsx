import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router';
import type { TournamentView } from '#api/tournaments.ts';
import { isFinal } from '#core/ranking/stages.ts';
import { csvLink, request, useAction, useApi } from '../../api.ts';
import { t } from '../../language/language.ts';
import { StatusBadge, TITLES } from '../../leaderboard/labels.tsx';
import { TournamentStandings } from '../../leaderboard/Tournament.tsx';
import { InContest } from '../../shell/ContestLayout.tsx';
import { useContest } from '../../shell/contest.ts';
import { Failure, Loaded } from '../../shell/parts.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { Rejudges } from './Rejudges.tsx';
import { Repeats } from './Repeats.tsx';

export function ResultsPage(): ReactNode {
  const query = useApi(
    'GET /tournaments/:id',
    { id: String(useParams().id) },
    {
      refetchInterval: 2000,
    },
  );
  return (
    <Loaded query={query}>
      {(tournament) => (
        <InContest slug={tournament.contest}>
          <Results key={tournament.id} tournament={tournament} />
        </InContest>
      )}
    </Loaded>
  );
}

function Results({ tournament }: { tournament: TournamentView }): ReactNode {
  const { slug } = useContest();
  const { id, kind, status, sealed, entries } = tournament;
  const [isPeeking, setPeeking] = useState(false);
  const unseal = useAction(() =>
    request('POST /tournaments/:id/reveal', { id, body: { places: Math.max(1, entries) } }),
  );
  const hasStudents = useOverview().teams.some(({ members }) => members.length > 0);
  const isHidden = sealed && !isPeeking;
  return (
    <div className="columns pairs">
      <section className="card">
        <h2 className="row">
          {TITLES[kind]} <StatusBadge tournament={tournament} />
        </h2>
        {sealed && (
          <div className="notice gold">
            <p>{t('These results are sealed. Make sure that this screen is not on the projector.')}</p>
            <div className="row">
              <button type="button" onClick={() => setPeeking(!isPeeking)}>
                {isPeeking ? t('Hide them') : t('Show them to me')}
              </button>
              {status === 'cancelled' ? (
                <button type="button" onClick={() => unseal.mutate()}>
                  {t('Show them to everyone')}
                </button>
              ) : (
                <Link to={`/c/${slug}/ceremony`}>{t('Reveal them in the projector view')}</Link>
              )}
            </div>
          </div>
        )}
        <Failure error={unseal.error} />
        <Repeats id={id} />
        {!isHidden && entries > 0 && <TournamentStandings tournament={tournament} />}
        <p className="row">
          <span className="hint">{t('For a spreadsheet:')}</span>
          <a href={csvLink(id, 'standings')}>{t('Standings')}</a>
          {isFinal(kind) && status === 'finished' && (
            <a href={csvLink(id, 'points', tournament.withdrawn.length > 0 ? '1' : undefined)}>
              {t('Points')}
            </a>
          )}
          {isFinal(kind) && status === 'finished' && hasStudents && (
            <a href={csvLink(id, 'grades')}>{t('Each student’s grade')}</a>
          )}
          <a href={csvLink(id, 'cross-table')}>{t('Cross-table')}</a>
        </p>
      </section>
      {!isHidden && <Rejudges tournament={tournament} />}
    </div>
  );
}
