// Who this browser is. Its tabs share one cookie, and an organizer can end a link, so it may change at any time.
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { SessionView } from '#api/teams.ts';
import { checkSession, forgetAnswers, queryClient, request, SESSION } from './api.ts';

const POLL_MS = { usual: 15_000, whileUnreachable: 2000 };
const PATIENCE_MS = 20_000;

/** Where a tab keeps a new team's secret link. */
export const UNSAVED_LINK = 'unsaved-link';

const otherTabs = new BroadcastChannel('session');
otherTabs.addEventListener('message', checkSession);

export function identityOf(session: SessionView | undefined): string {
  return `${session?.organizer ?? false} ${session?.team?.id}`;
}

async function readSession(): Promise<SessionView> {
  const session = await request('GET /session', { signal: AbortSignal.timeout(PATIENCE_MS) });
  const { data: before, error } = queryClient.getQueryState<SessionView>([SESSION]) ?? {};
  if (before !== undefined && identityOf(before) !== identityOf(session)) {
    // Nothing that one person was shown may stay for the next. The new session is set first, for the requests that follow.
    queryClient.setQueryData([SESSION], session);
    forgetAnswers();
    if (before.team !== null && session.team === null) sessionStorage.removeItem(UNSAVED_LINK);
  } else if (before?.team?.members.length && session.team?.members.length === 0) {
    // The students have been erased, and their names may be in any answer, such as a file's name.
    forgetAnswers();
  } else if (error) {
    void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION });
  }
  return session;
}

export function useSession(): UseQueryResult<SessionView> {
  return useQuery({ queryKey: [SESSION], queryFn: readSession, staleTime: POLL_MS.whileUnreachable });
}

/** Reads the session, and keeps it up to date. Only one component of the page should use it. */
export function useWatchedSession(): UseQueryResult<SessionView> {
  return useQuery({
    queryKey: [SESSION],
    queryFn: readSession,
    refetchInterval: ({ state }) => (state.error === null ? POLL_MS.usual : POLL_MS.whileUnreachable),
  });
}

export async function signIn(token: string): Promise<SessionView> {
  const session = await request('POST /session', { body: { token } });
  otherTabs.postMessage(null);
  return session;
}

export async function signOut(): Promise<void> {
  await request('DELETE /session', {});
  sessionStorage.removeItem(UNSAVED_LINK);
  otherTabs.postMessage(null);
}
