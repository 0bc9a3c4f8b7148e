import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { Link, useParams } from 'react-router';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { Countdown } from '../contest/Countdown.tsx';
import { nameOf, titleOf } from '../contest/stages.ts';
import { t } from '../language/language.ts';
import { OutOfDate, Progress, StatusBadge } from '../leaderboard/labels.tsx';
import { isId, useLive } from '../leaderboard/live.ts';
import { describeWait } from '../leaderboard/preparing.ts';
import { TournamentStandings } from '../leaderboard/Tournament.tsx';
import { Badge } from '../parts/parts.tsx';
import { CloseMatches } from './CloseMatches.tsx';
import { ProjectedBracket } from './ProjectedBracket.tsx';
import { Podium, RevealButtons } from './Reveal.tsx';
import '../styles/ceremony.css';
import type { MatchSummary } from '#api/matches.ts';
import type { TournamentSummary, TournamentView } from '#api/tournaments.ts';
import { useContest } from '../contest/contest.ts';

/** How long the room sees a winner, before a screen that follows the contest moves on. */
const APPLAUSE_MS = 60_000;

/** For the projector. It shows what the public may see, whoever is signed in. With no id, it follows the contest. */
export function CeremonyPage(): ReactNode {
  const { id } = useParams();
  if (id !== undefined && !isId(id)) return <h1 className="empty">{t('There is no such tournament')}</h1>;
  return <Ceremony key={String(id === undefined)} id={id} />;
}

function Ceremony({ id }: { id?: string }): ReactNode {
  const { slug, name } = useContest();
  // A screen that follows the contest is held for a reveal, or it would move on at the very moment of first place.
  const [held, hold] = useState<number>();
  const [chosen, choose] = useState<number>();
  const wanted = id === undefined ? held : Number(id);
  const live = useLive(slug, String(wanted ?? 'ceremony'), '1');
  const { contest, closeMatches = [], isConnected } = live;
  // Until the next stream answers, a key must not reveal the tournament of the last address.
  const tournament =
    wanted !== undefined && live.tournament && live.tournament.id !== wanted ? undefined : live.tournament;
  const onward = tournament && contest ? onwardFrom(tournament, contest.tournaments) : [];
  const awaitsReveal = tournament?.sealed && tournament.status === 'finished';
  const holdMs =
    tournament && contest
      ? holdMsOf(tournament, chosen === tournament.id ? [] : contest.tournaments)
      : undefined;
  if (id === undefined && held === undefined && awaitsReveal && holdMs === undefined) hold(tournament.id);
  useEffect(() => {
    if (held === undefined || holdMs === undefined) return undefined;
    const timer = setTimeout(() => hold(undefined), holdMs);
    return () => clearTimeout(timer);
  }, [held, holdMs]);
  // The whole page's text grows. Firefox 115 has no `:has()` with which to say so in the styles.
  useLayoutEffect(() => {
    document.documentElement.classList.add('has-ceremony');
    return () => document.documentElement.classList.remove('has-ceremony');
  }, []);
  return (
    <div className="ceremony">
      <div className="heading">
        <div>
          <p className="eyebrow row">
            <Link to={`/c/${slug}`}>{name}</Link>
            {onward.map((each) => (
              <Link
                key={each.id}
                className="onward"
                to={id === undefined ? `/c/${slug}/ceremony` : `/c/${slug}/ceremony/${each.id}`}
                onClick={() => {
                  hold(each.id);
                  choose(each.id);
                }}
              >
                {t('Go to {stage}', { stage: nameOf(each) })}
              </Link>
            ))}
          </p>
          <h1 className="row">
            {tournament
              ? titleOf(tournament)
              : tournament === undefined
                ? t('Loading…')
                : id === undefined
                  ? t('Waiting for a tournament')
                  : t('There is no such tournament')}
            {tournament && <StatusBadge tournament={tournament} />}
            {!isConnected && <Badge tone="bad">{t('Reconnecting…')}</Badge>}
          </h1>
        </div>
        {tournament && tournament.matchesDone < tournament.matchesTotal && <Progress of={tournament} />}
        {awaitsReveal && <RevealButtons key={tournament.id} tournament={tournament} />}
      </div>
      {tournament && <OutOfDate tournament={tournament} />}
      {tournament ? (
        <Projection key={tournament.id} tournament={tournament} closeMatches={closeMatches} />
      ) : (
        <Countdown />
      )}
    </div>
  );
}

/** How much longer a tournament may hold the screen, if its time is running out. */
function holdMsOf(
  { status, sealed, revealed, replaced }: TournamentView,
  rivals: TournamentSummary[],
): number | undefined {
  if (ACTIVE_STATUSES.includes(status)) return undefined;
  if (status === 'cancelled' || replaced) return 0;
  if (!sealed) return APPLAUSE_MS;
  // Until its reveal has begun, it gives way to one that is being played, unless a person chose it.
  return revealed === 0 && rivals.some((each) => each.status === 'running') ? 0 : undefined;
}

/** What the room may want next, oldest first: whatever is under way or sealed, and the result that follows this one. */
function onwardFrom({ id }: TournamentSummary, newestFirst: TournamentSummary[]): TournamentSummary[] {
  const others = newestFirst
    .filter((each) => each.id !== id && each.status !== 'cancelled' && !each.replaced)
    .reverse();
  const next = others.find((each) => each.id > id);
  return others.filter((each) => each === next || each.sealed || each.status !== 'finished');
}

function Projection({
  tournament,
  closeMatches,
}: {
  tournament: TournamentView;
  closeMatches: MatchSummary[];
}): ReactNode {
  const { standings, sealed, status, isFinal, bracket } = tournament;
  if (status === 'cancelled') return <p className="suspense">{t('This run was cancelled.')}</p>;
  if (status === 'preparing') return <p className="suspense">{describeWait(tournament)}</p>;
  if (bracket)
    return (
      <ProjectedBracket bracket={bracket} standings={standings}>
        {status === 'finished' && !sealed && <Podium standings={standings} />}
      </ProjectedBracket>
    );
  if (standings.length === 0)
    return (
      <p className="suspense">{sealed ? t('The results are sealed.') : t('Waiting for the first result.')}</p>
    );
  const isAnnounced = isFinal && status === 'finished';
  return (
    <>
      {isAnnounced && <Podium standings={standings} />}
      <div className="boards arena">
        <section className="card">
          <TournamentStandings tournament={tournament} />
        </section>
        {!isAnnounced && closeMatches.length > 0 && <CloseMatches matches={closeMatches} />}
      </div>
    </>
  );
}
