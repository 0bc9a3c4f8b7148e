import type { ReactNode } from 'react';
import { Link, NavLink, useMatch, useParams } from 'react-router';
import type { LeaderboardEvents } from '#api/live.ts';
import { Countdown } from '../contest/Countdown.tsx';
import { useContest } from '../contest/contest.ts';
import { addsUpStages, isSimple, nameOf } from '../contest/stages.ts';
import { When } from '../contest/When.tsx';
import { t } from '../language/language.ts';
import { Ladder } from './Ladder.tsx';
import { Lobby } from './Lobby.tsx';
import { StatusBadge } from './labels.tsx';
import { isId, type Live, useLive } from './live.ts';
import { Totals } from './Totals.tsx';
import { Tournament } from './Tournament.tsx';

export function LeaderboardPage(): ReactNode {
  const { id } = useParams();
  const isLadder = useMatch('/c/:slug/ladder') !== null;
  const isTotals = useMatch('/c/:slug/totals') !== null;
  if (id !== undefined && !isId(id)) return <h1 className="empty">{t('There is no such tournament')}</h1>;
  const show = id ?? (isLadder ? 'ladder' : 'headline');
  return <Leaderboard key={show} show={show} isTotals={isTotals} />;
}

function Leaderboard({ show, isTotals }: { show: string; isTotals: boolean }): ReactNode {
  const live = useLive(useContest().slug, show);
  const { contest, tournament, isConnected } = live;
  return (
    <>
      {!isConnected && (
        <p className="notice bad" role="status">
          {t('Reconnecting…')}
        </p>
      )}
      {contest === undefined || tournament === undefined ? (
        <p className="loading">{t('Loading…')}</p>
      ) : (
        <>
          {(!tournament || (tournament.status === 'finished' && !isSimple(contest.stages))) && <Countdown />}
          <TournamentLinks contest={contest} live={isTotals ? { isConnected } : live} />
          {isTotals ? <Totals /> : <Shown show={show} contest={contest} live={live} />}
        </>
      )}
    </>
  );
}

interface Props {
  contest: LeaderboardEvents['contest'];
  live: Live;
}

function Shown({ show, contest, live }: Props & { show: string }): ReactNode {
  const { tournament, crossTable, ladder } = live;
  if (tournament) return <Tournament tournament={tournament} crossTable={crossTable ?? null} />;
  if (show === 'headline' && contest.tournaments.length === 0) {
    return (
      <div className={ladder ? 'opening' : undefined}>
        <Lobby teams={contest.teams} />
        {ladder && <Ladder ladder={ladder} Heading="h2" />}
      </div>
    );
  }
  if (ladder) return <Ladder ladder={ladder} Heading="h1" />;
  if (contest.game === null)
    return <h1 className="empty">{t('Nothing is shown here until the contest opens')}</h1>;
  if (show === 'ladder' && contest.settings.practice)
    return <h1 className="empty">{t('The ladder is hidden until the final is revealed')}</h1>;
  return (
    <h1 className="empty">
      {show === 'ladder' ? t('This contest has no practice ladder') : t('There is no such tournament')}
    </h1>
  );
}

function TournamentLinks({ contest, live }: Props): ReactNode {
  const { slug, hasLadder, hasAdjustments = false, stages, tournaments } = contest;
  const hasTotals = (addsUpStages(stages) || hasAdjustments) && tournaments.length > 0;
  if (tournaments.length + Number(hasLadder) + Number(hasTotals) < 2) return null;
  return (
    <nav className="tournaments chips" aria-label={t('Tournaments')}>
      {hasTotals && (
        <NavLink to={`/c/${slug}/totals`}>
          <strong>{t('Overall')}</strong>
        </NavLink>
      )}
      {hasLadder && (
        <Link to={`/c/${slug}/ladder`} aria-current={live.ladder ? 'page' : undefined}>
          <strong>{t('Practice ladder')}</strong>
        </Link>
      )}
      {tournaments.map((each) => (
        <Link
          key={each.id}
          to={`/c/${slug}/t/${each.id}`}
          aria-current={each.id === live.tournament?.id ? 'page' : undefined}
        >
          <strong>{nameOf(each)}</strong> <When time={each.startedAt} /> <StatusBadge tournament={each} />
        </Link>
      ))}
    </nav>
  );
}
