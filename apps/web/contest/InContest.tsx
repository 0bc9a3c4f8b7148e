import type { ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import type { TournamentView } from '#api/tournaments.ts';
import { useApi } from '../client/api.ts';
import { Loaded } from '../parts/parts.tsx';
import { useContest } from './contest.ts';

/** A match or a tournament opens under its own contest, whichever one the link names. */
export function InContest({ slug, children }: { slug: string; children: ReactNode }): ReactNode {
  const { pathname, search } = useLocation();
  if (slug === useContest().slug) return children;
  return <Navigate to={pathname.replace(/^\/c\/[^/]+/, `/c/${slug}`) + search} replace />;
}

/** Follows the tournament that the address names. */
export function WithTournament({ children }: { children(tournament: TournamentView): ReactNode }): ReactNode {
  const query = useApi('GET /tournaments/:id', { id: Number(useParams().id) }, { refetchInterval: 2000 });
  return (
    <Loaded query={query}>
      {(tournament) => <InContest slug={tournament.contest}>{children(tournament)}</InContest>}
    </Loaded>
  );
}
