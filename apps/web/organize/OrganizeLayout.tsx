import type { ReactNode } from 'react';
import { NavLink, Outlet, useOutletContext } from 'react-router';
import { useApi } from '../client/api.ts';
import { useSession } from '../client/session.ts';
import { rich, t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';
import { SignInForm } from '../parts/SignInForm.tsx';
import { Alarms } from './Alarms.tsx';
import { Problems } from './Problems.tsx';
import { AwaitedTeams } from './teams/AwaitedTeams.tsx';
import '../styles/organize.css';
import type { Overview } from '#api/organizing.ts';
import { useContest } from '../contest/contest.ts';

export function useOverview(): Overview {
  return useOutletContext();
}

export function OrganizeLayout(): ReactNode {
  return (
    <Loaded query={useSession()}>
      {({ organizer }) =>
        organizer ? (
          <OrganizerPages />
        ) : (
          <section className="card narrow">
            <h1>{t('For organizers')}</h1>
            <p>
              {rich(
                'Open the organizers’ link, or paste it here. If it is lost, run {command} on the server.',
                { command: <code>npm run link</code> },
              )}
            </p>
            <SignInForm />
          </section>
        )
      }
    </Loaded>
  );
}

function OrganizerPages(): ReactNode {
  const { slug, name } = useContest();
  // Another organizer may change the contest while this page is open.
  useApi('GET /contests/:slug', { slug }, { refetchInterval: 3000 });
  const overview = useApi('GET /contests/:slug/overview', { slug }, { refetchInterval: 1500 });
  return (
    <>
      <div className="heading unprinted">
        <div>
          <p className="eyebrow">{name}</p>
          <h1>{t('Organizers’ desk')}</h1>
        </div>
        <nav className="tabs row" aria-label={t('Organizers')}>
          <NavLink to="." end>
            {t('Tournaments')}
          </NavLink>
          <NavLink to="teams">{t('Teams')}</NavLink>
          <NavLink to="settings">{t('Settings')}</NavLink>
          <NavLink to="workers">{t('Workers')}</NavLink>
          <NavLink to="audit">{t('Audit log')}</NavLink>
        </nav>
      </div>
      <Alarms />
      <Loaded query={overview}>
        {(data) => (
          <>
            {data.problems.length > 0 && <Problems problems={data.problems} />}
            {data.toConfirm.teams.length > 0 && <AwaitedTeams toConfirm={data.toConfirm} />}
            <Outlet context={data} />
          </>
        )}
      </Loaded>
    </>
  );
}
