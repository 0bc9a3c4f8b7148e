import { createContext, use } from 'react';
import type { ContestView, PublicContest } from '#api/contests.ts';
import type { TeamView } from '#api/teams.ts';
import { useSession } from '../client/session.ts';

export const ContestContext = createContext<PublicContest | null>(null);

/** For what is also shown before the contest opens, when it has no game yet. */
export function usePublicContest(): PublicContest {
  return use(ContestContext) as PublicContest;
}

export function useContest(): ContestView {
  return usePublicContest() as ContestView;
}

/** The signed-in team, if it is in this contest. */
export function useOwnTeam(): TeamView | null {
  const { slug } = useContest();
  const team = useSession().data?.team;
  return team?.contest === slug ? team : null;
}
