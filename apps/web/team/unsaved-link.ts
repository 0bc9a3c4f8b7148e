import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { TeamWithToken } from '#api/teams.ts';
import { ApiError, send } from '../client/api.ts';
import { UNSAVED_LINK } from '../client/session.ts';

/** The tab remembers a new team's link until the team has saved it, since the server cannot show it again. */
export function useUnsavedLink(): [TeamWithToken | null, (team: TeamWithToken | null) => void] {
  const [team, setTeam] = useState<TeamWithToken | null>(() =>
    JSON.parse(sessionStorage.getItem(UNSAVED_LINK) ?? 'null'),
  );
  const remember = (next: TeamWithToken | null): void => {
    sessionStorage.setItem(UNSAVED_LINK, JSON.stringify(next));
    setTeam(next);
  };
  // An organizer may have replaced it, and the team may be signed in again with the new one.
  const { error } = useQuery({
    queryKey: ['unsaved link', team?.token],
    queryFn: async () =>
      (await send('GET /session', { headers: { Authorization: `Bearer ${team?.token}` } })).ok,
    enabled: team !== null,
    refetchInterval: 15_000,
  });
  return [error instanceof ApiError && error.status === 401 ? null : team, remember];
}
