import type { ReactNode } from 'react';
import { Navigate, NavLink, Outlet, ScrollRestoration, useLocation, useParams } from 'react-router';
import { useApi } from '../api.ts';
import { t } from '../language/language.ts';
import { identityOf, useSession } from '../session.ts';
import { ContestContext, useContest } from './contest.ts';
import { Frame } from './Frame.tsx';
import { Loaded } from './parts.tsx';

/** A match or a tournament opens under its own contest, whichever one the link names. */
export function InContest({ slug, children }: { slug: string; children: ReactNode }): ReactNode {
  const { pathname, search } = useLocation();
  if (slug === useContest().slug) return children;
  return <Navigate to={pathname.replace(/^\/c\/[^/]+/, `/c/${slug}`) + search} replace />;
}

export function ContestLayout(): ReactNode {
  const slug = encodeURIComponent(useParams().slug ?? '');
  const contest = useApi('GET /contests/:slug', { slug });
  const session = useSession();
  // A page starts afresh for another person, so that it keeps nothing that the last one typed or was shown.
  const identity = identityOf(session.data);
  const isOnLeaderboard = /^\/c\/[^/]+\/(t|m|ladder)\b/.test(useLocation().pathname);
  const navigation = (
    <nav aria-label={t('Contest')}>
      <NavLink to={`/c/${slug}`} end={!isOnLeaderboard}>
        {t('Leaderboard')}
      </NavLink>
      <NavLink to={`/c/${slug}/team`}>{t('My team')}</NavLink>
      <NavLink to={`/c/${slug}/rules`}>{t('Rules')}</NavLink>
      <NavLink to={`/c/${slug}/organize`}>{t('Organizers')}</NavLink>
    </nav>
  );
  return (
    <Frame title={contest.data?.name ?? t('Contest')} navigation={navigation}>
      <Loaded query={contest}>
        {(data) =>
          session.isFetched && (
            <ContestContext value={data}>
              <Outlet key={identity} />
              <ScrollRestoration getKey={({ pathname, hash }) => pathname + hash} />
            </ContestContext>
          )
        }
      </Loaded>
    </Frame>
  );
}
