import { type ReactNode, useLayoutEffect } from 'react';
import { Link } from 'react-router';
import { t } from '../language/language.ts';
import { Bracket } from '../leaderboard/Bracket.tsx';
import { Progress, StatusBadge } from '../leaderboard/labels.tsx';
import { useLive } from '../leaderboard/live.ts';
import { TournamentStandings } from '../leaderboard/Tournament.tsx';
import { Countdown } from '../shell/Countdown.tsx';
import { Badge } from '../shell/parts.tsx';
import { titleOf } from '../shell/stages.ts';
import { CloseMatches } from './CloseMatches.tsx';
import { Podium, RevealButtons } from './Reveal.tsx';
import '../styles/ceremony.css';
import type { MatchSummary } from '#api/matches.ts';
import type { TournamentView } from '#api/tournaments.ts';
import { useContest } from '../shell/contest.ts';

/** For the projector. It shows what the public may see, whoever is signed in. */
export function CeremonyPage(): ReactNode {
  const { slug, name } = useContest();
  const { tournament, closeMatches = [], isConnected } = useLive(slug, 'ceremony');
  // The whole page's text grows. Firefox 115 has no `:has()` with which to say so in the styles.
  useLayoutEffect(() => {
    document.documentElement.classList.add('has-ceremony');
    return () => document.documentElement.classList.remove('has-ceremony');
  }, []);
  return (
    <div className="ceremony">
      <div className="heading">
        <div>
          <p className="eyebrow">
            <Link to="..">{name}</Link>
          </p>
          <h1 className="row">
            {tournament
              ? titleOf(tournament)
              : tournament === null
                ? t('Waiting for a tournament')
                : t('Loading…')}
            {tournament && <StatusBadge tournament={tournament} />}
            {!isConnected && <Badge tone="bad">{t('Reconnecting…')}</Badge>}
          </h1>
        </div>
        {tournament && tournament.matchesDone < tournament.matchesTotal && <Progress of={tournament} />}
        {tournament?.sealed && tournament.status === 'finished' && <RevealButtons tournament={tournament} />}
      </div>
      {tournament ? <Stage tournament={tournament} closeMatches={closeMatches} /> : <Countdown />}
    </div>
  );
}

function Stage({
  tournament,
  closeMatches,
}: {
  tournament: TournamentView;
  closeMatches: MatchSummary[];
}): ReactNode {
  const { standings, sealed, status, isFinal, bracket } = tournament;
  if (status === 'cancelled') return <p className="suspense">{t('This run was cancelled.')}</p>;
  if (tournament.unconfirmed.length > 0)
    return <p className="suspense">{t('Waiting for the organizers to confirm who takes part.')}</p>;
  if (bracket)
    return (
      <>
        {status === 'finished' && !sealed && <Podium standings={standings} />}
        <Bracket bracket={bracket} standings={standings} />
      </>
    );
  if (standings.length === 0)
    return (
      <p className="suspense">{sealed ? t('The results are sealed.') : t('Waiting for the first result.')}</p>
    );
  const isAnnounced = isFinal && status === 'finished';
  return (
    <>
      {isAnnounced && <Podium standings={standings} />}
      <div className="arena">
        <section className="card">
          <TournamentStandings tournament={tournament} />
        </section>
        {!isAnnounced && closeMatches.length > 0 && <CloseMatches matches={closeMatches} />}
      </div>
    </>
  );
}
