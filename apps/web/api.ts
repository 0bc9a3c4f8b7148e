import {
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useCallback, useRef } from 'react';
import type { ErrorBody, SessionView, TournamentSummary } from '#core/api.ts';
import { explainField } from './language/fields.ts';
import { language, t, told } from './language/language.ts';

export const API = '/api/v1';
export const SESSION = '/session';

export class ApiError extends Error {
  /** 0 when the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Whether trying again may help. */
export const isPassing = (error: Error): boolean =>
  !(error instanceof ApiError) || error.status === 0 || error.status >= 500;

export const queryClient = new QueryClient({
  defaultOptions: {
    // A local network can work while the browser believes that it is offline.
    queries: { networkMode: 'always', retry: (count, error) => isPassing(error) && count < 2 },
    mutations: { networkMode: 'always' },
  },
});

/** Asks again who is signed in, which also shows whether the server can be reached. */
export function checkSession(): void {
  void queryClient.invalidateQueries({ queryKey: [SESSION] }, { cancelRefetch: false });
}

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  return (await send(method, path, body)).json();
}

export function formWith(field: string, files: readonly File[]): FormData {
  const form = new FormData();
  for (const file of files) form.append(field, file);
  return form;
}

export async function send(
  method: string,
  path: string,
  body?: object,
  options: RequestInit = {},
): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof FormData);
  const shownTeam = queryClient.getQueryData<SessionView>([SESSION])?.team;
  const response = await fetch(API + path, {
    method,
    headers: {
      // The server takes this header as proof that no other site sent the request.
      'X-Joute-Site': '1',
      ...(shownTeam && { 'X-Joute-Team': String(shownTeam.id) }),
      ...(isJson && { 'Content-Type': 'application/json' }),
    },
    body: isJson ? JSON.stringify(body) : body,
    ...options,
  }).catch(() => null);
  if (response?.ok) return response;

  const error = await explain(response);
  // The cause may be that the server has gone, or that this browser is no longer who the page shows.
  if (path !== SESSION && (isPassing(error) || [401, 403, 409].includes(error.status))) checkSession();
  throw error;
}

async function explain(response: Response | null): Promise<ApiError> {
  if (response === null)
    return new ApiError(0, t('The server cannot be reached. Check your connection, and try again.'));
  const { status } = response;
  // A proxy in front of the server answers in its own words.
  const { error }: Partial<ErrorBody> = (await response.json().catch(() => null)) ?? {};
  if (!error) return new ApiError(status, t('The server answered {status}.', { status }));
  return new ApiError(status, error.params ? explainField(error.params) : told(error.message));
}

export function useApi<Answer>(
  path: string,
  options: Partial<UseQueryOptions<Answer>> = {},
): UseQueryResult<Answer> {
  return useQuery({ queryKey: [path], queryFn: () => request<Answer>('GET', path), ...options });
}

/**
 * A change. It is pending until everything on the page has been read again, whether or not it succeeded.
 * A second call meanwhile, such as a double click's, does nothing.
 */
export function useAction<Answer, Input = void>(
  act: (input: Input) => Promise<Answer>,
): UseMutationResult<Answer, Error, Input> {
  const isBusy = useRef(false);
  const mutation = useMutation({
    mutationFn: act,
    async onSettled(_answer, error) {
      if (error === null || !isPassing(error)) await queryClient.invalidateQueries();
      isBusy.current = false;
    },
  });
  const start = mutation.mutate;
  const mutate = useCallback<typeof start>(
    (...values) => {
      if (isBusy.current) return;
      isBusy.current = true;
      start(...values);
    },
    [start],
  );
  return { ...mutation, mutate };
}

/** A French spreadsheet expects semicolons. */
export function csvLink(
  tournamentId: number,
  table: 'standings' | 'points' | 'cross-table',
  more: Record<string, string> = {},
): string {
  const query = String(
    new URLSearchParams({ ...(language === 'fr' && { separator: 'semicolon', language }), ...more }),
  );
  return `${API}/tournaments/${tournamentId}/${table}.csv${query && `?${query}`}`;
}

/** Newest first. */
export function useTournaments(slug: string): UseQueryResult<{ tournaments: TournamentSummary[] }> {
  return useApi(`/contests/${slug}/tournaments`, {
    refetchInterval: 1500,
  });
}
