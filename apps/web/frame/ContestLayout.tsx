import { type ReactNode, useEffect, useRef } from 'react';
import { NavLink, Outlet, ScrollRestoration, useLocation, useParams } from 'react-router';
import { ApiError, checkSession, queryClient, useApi } from '../client/api.ts';
import { identityOf, useSession } from '../client/session.ts';
import { ContestContext } from '../contest/contest.ts';
import { language, t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';
import { Announcements } from './Announcements.tsx';
import { Frame } from './Frame.tsx';

const POLL_MS = 10_000;
/** These pages have a stream, which brings the contest's changes. */
const STREAMED = /^\/c\/[^/]+\/?((t|ceremony)\/[1-9]\d{0,8}|ladder|ceremony)?$/;

export function ContestLayout(): ReactNode {
  const slug = encodeURIComponent(useParams().slug ?? '');
  const { pathname } = useLocation();
  // An organizer may announce something, or move a time, while the page is open.
  const contest = useApi(
    'GET /contests/:slug',
    { slug },
    {
      refetchInterval: ({ state }) => (STREAMED.test(pathname) && state.data?.game ? false : POLL_MS),
    },
  );
  useGameWords(contest.data?.game);
  useForgetDeleted(contest.error);
  const session = useSession();
  // A page starts afresh for another person, so that it keeps nothing that the last one typed or was shown.
  const identity = identityOf(session.data);
  const isOnLeaderboard = /^\/c\/[^/]+\/(t|m|ladder)\b/.test(pathname);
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
              <Announcements />
              <Outlet key={identity} />
              <ScrollRestoration getKey={({ pathname, hash }) => pathname + hash} />
            </ContestContext>
          )
        }
      </Loaded>
    </Frame>
  );
}

/** The contest's pages have closed by now. What they were told must not show again on another. */
function useForgetDeleted(error: Error | null): void {
  const isDeleted = error instanceof ApiError && error.status === 404;
  useEffect(() => {
    if (!isDeleted) return;
    queryClient.removeQueries({ type: 'inactive' });
    checkSession();
  }, [isDeleted]);
}

/** A game's French comes with the page, so a page that was loaded before the opening lacks it. */
function useGameWords(game: string | null | undefined): void {
  const wasHidden = useRef(false);
  useEffect(() => {
    if (game && wasHidden.current && language === 'fr') location.reload();
    wasHidden.current = game === null;
  }, [game]);
}
