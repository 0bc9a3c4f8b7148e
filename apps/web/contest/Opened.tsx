import type { ReactNode } from 'react';
import { Link, Outlet } from 'react-router';
import { useApi } from '../client/api.ts';
import { t } from '../language/language.ts';
import { Countdown } from './Countdown.tsx';
import { usePublicContest } from './contest.ts';
import { useNow } from './time.ts';

/** Stands in for the pages that would show the game, until the contest opens. */
export function Opened(): ReactNode {
  const { name, game, registrationOpen } = usePublicContest();
  if (game !== null) return <Outlet />;
  return (
    <div className="lobby">
      <h1>{name}</h1>
      <NotOpenYet />
      <div className="row">
        <Countdown nextOnly />
      </div>
      <p className="row">
        <Link className="button primary" to="team">
          {registrationOpen ? t('Sign up your team') : t('My team')}
        </Link>
      </p>
    </div>
  );
}

export function NotOpenYet(): ReactNode {
  const { slug, schedule } = usePublicContest();
  const isDue = Date.parse(String(schedule.opening)) <= useNow();
  useApi('GET /contests/:slug', { slug }, { refetchInterval: isDue ? 1000 : false });
  return <p>{t('The game, its rules and the kit will be here when the contest opens.')}</p>;
}
