import { createContext, use } from 'react';
import type { ContestView } from '#api/contests.ts';
import type { TeamView } from '#api/teams.ts';
import { useSession } from '../session.ts';

export const ContestContext = createContext<ContestView | null>(null);

export function useContest(): ContestView {
  return use(ContestContext) as ContestView;
}

/** The signed-in team, if it is in this contest. */
export function useOwnTeam(): TeamView | null {
  const { slug } = useContest();
  const team = useSession().data?.team;
  return team?.contest === slug ? team : null;
}
