import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { TournamentView } from '#api/tournaments.ts';
import { csvLink, request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { WithTournament } from '../../contest/InContest.tsx';
import { titleOf } from '../../contest/stages.ts';
import { t } from '../../language/language.ts';
import { Bracket } from '../../leaderboard/Bracket.tsx';
import { OutOfDate, StatusBadge } from '../../leaderboard/labels.tsx';
import { TournamentStandings } from '../../leaderboard/Tournament.tsx';
import { Failure, lastError } from '../../parts/parts.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { Rejudges } from './Rejudges.tsx';
import { Repeats } from './Repeats.tsx';

export function ResultsPage(): ReactNode {
  return (
    <WithTournament>{(tournament) => <Results key={tournament.id} tournament={tournament} />}</WithTournament>
  );
}

function Results({ tournament }: { tournament: TournamentView }): ReactNode {
  const { slug } = useContest();
  const { id, isFinal, status, sealed, entries, bracket, showsRanges } = tournament;
  const [isPeeking, setPeeking] = useState(false);
  const unseal = useAction(() =>
    request('POST /tournaments/:id/reveal', { id, body: { places: Math.max(1, entries) } }),
  );
  const publish = useAction(() =>
    request('PATCH /tournaments/:id', { id, body: { showsRanges: !showsRanges } }),
  );
  const hasStudents = useOverview().teams.some(({ members }) => members.length > 0);
  const isHidden = sealed && !isPeeking;
  return (
    <>
      {!isHidden && bracket && <Bracket bracket={bracket} standings={tournament.standings} />}
      <div className="columns pairs">
        <section className="card">
          <h2 className="row">
            {titleOf(tournament)} <StatusBadge tournament={tournament} />
          </h2>
          <OutOfDate tournament={tournament} />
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
                  <Link to={`/c/${slug}/ceremony/${id}`}>{t('Reveal them in the projector view')}</Link>
                )}
              </div>
            </div>
          )}
          <Failure error={lastError(unseal, publish)} />
          <Repeats tournament={tournament} />
          {!isHidden && entries > 0 && <TournamentStandings tournament={tournament} />}
          {!isHidden && status === 'finished' && (
            <p>
              <button type="button" className="small" onClick={() => publish.mutate()}>
                {showsRanges ? t('Hide the ranges from the teams') : t('Show the ranges to the teams')}
              </button>
            </p>
          )}
          <p className="row">
            <span className="hint">{t('For a spreadsheet:')}</span>
            <a href={csvLink(id, 'standings')}>{t('Standings')}</a>
            {isFinal && status === 'finished' && (
              <a href={csvLink(id, 'points', tournament.withdrawn.length > 0 ? '1' : undefined)}>
                {t('Points')}
              </a>
            )}
            {isFinal && status === 'finished' && hasStudents && (
              <a href={csvLink(id, 'grades')}>{t('Each student’s grade')}</a>
            )}
            <a href={csvLink(id, 'cross-table')}>{t('Cross-table')}</a>
          </p>
        </section>
        {!isHidden && <Rejudges tournament={tournament} />}
      </div>
    </>
  );
}
