import type { ReactNode } from 'react';
import { NavLink, Outlet, useMatch, useOutletContext, useParams } from 'react-router';
import type { ContestView } from '#core/api.ts';
import { useApi } from '../api.ts';
import { Frame } from './Frame.tsx';
import { Loaded } from './parts.tsx';

export function useContest(): ContestView {
  return useOutletContext();
}

export function ContestLayout(): ReactNode {
  const slug = encodeURIComponent(useParams().slug ?? '');
  const contest = useApi<ContestView>(`/contests/${slug}`);
  const isInTournament = useMatch('/c/:slug/t/*') !== null;
  const navigation = (
    <nav aria-label="Contest">
      <NavLink to={`/c/${slug}`} end={!isInTournament}>
        Leaderboard
      </NavLink>
      <NavLink to={`/c/${slug}/team`}>My team</NavLink>
      <NavLink to={`/c/${slug}/rules`}>Rules</NavLink>
      <NavLink to={`/c/${slug}/organize`}>Organizers</NavLink>
    </nav>
  );
  return (
    <Frame title={contest.data?.name ?? 'Contest'} navigation={navigation}>
      <Loaded query={contest}>{(data) => <Outlet context={data} />}</Loaded>
    </Frame>
  );
}
