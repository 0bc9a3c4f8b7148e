import {
  QueryCache,
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useCallback, useRef } from 'react';
import { type Address, type Input, pathOf, Refusal, requireSuccess, send as sendTo } from '#api/client.ts';
import type { Message } from '#api/messages/words.ts';
import type { Answer, RouteName, Sent } from '#api/routes.ts';
import type { SessionView } from '#api/teams.ts';
import type { TournamentSummary } from '#api/tournaments.ts';
import { explainField } from '../language/fields.ts';
import { language, t, translateText } from '../language/language.ts';

export const SESSION = pathOf('GET /session', {});

export class ApiError extends Error {
  /** 0 when the server did not answer. */
  readonly status: number;
  /** The refusal's code and parameters, for a page that can offer a way out. */
  readonly said?: Message;

  constructor(status: number, message: string, said?: Message) {
    super(message);
    this.status = status;
    this.said = said;
  }

  /** Whether the same request may succeed later. */
  get mayWorkLater(): boolean {
    return isPassing(this) || [408, 429].includes(this.status);
  }
}

/** Whether the network or the server failed. A browser reports a broken download as a TypeError, and a page's own refusals are plain errors. */
export const isPassing = (error: Error): boolean =>
  error instanceof ApiError ? error.status === 0 || error.status >= 500 : error instanceof TypeError;

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    // An answer stays on screen through an outage, but not once the server says that it is gone or hidden.
    onError(error, query) {
      if (error instanceof ApiError && error.said && [403, 404].includes(error.status))
        query.setState({ data: undefined });
    },
  }),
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

/** Drops all that the page has been told, but for who is signed in. The page starts afresh, and asks again. */
export function forgetAnswers(): void {
  void queryClient.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION });
}

export async function request<Name extends RouteName>(name: Name, input: Input<Name>): Promise<Answer<Name>> {
  const response = await send(name, input);
  // The connection broke, or something else answered, such as a Wi-Fi's sign-in page.
  return response.json().catch((cause) => Promise.reject(explain(cause)));
}

export function changeContest(slug: string, body: Sent<'PATCH /contests/:slug', 'body'>): Promise<unknown> {
  return request('PATCH /contests/:slug', { slug, body });
}

export function formWith(field: string, files: readonly File[]): FormData {
  const form = new FormData();
  for (const file of files) form.append(field, file);
  return form;
}

/** Gives a successful response, or throws an error in the page's language. */
export async function send<Name extends RouteName>(name: Name, input: Input<Name>): Promise<Response> {
  const shownTeam = queryClient.getQueryData<SessionView>([SESSION])?.team;
  const headers = {
    // The server takes this header as proof that no other site sent the request.
    // A read has none, so that it matches what the browser was told to preload.
    ...(!name.startsWith('GET') && { 'X-Joute-Site': '1' }),
    ...(shownTeam && { 'X-Joute-Team': String(shownTeam.id) }),
    ...input.headers,
  };
  try {
    return await requireSuccess(await sendTo('', name, { ...input, headers }));
  } catch (cause) {
    const error = explain(cause);
    // The cause may be that the server has gone, or that this browser is no longer who the page shows.
    if (!name.endsWith('/session') && (isPassing(error) || [401, 403, 409].includes(error.status)))
      checkSession();
    throw error;
  }
}

function explain(cause: unknown): ApiError {
  if (!(cause instanceof Refusal))
    return new ApiError(0, t('The server cannot be reached. Check your connection, and try again.'));
  const { status, error } = cause;
  if (!error) return new ApiError(status, t('The server answered {status}.', { status }));
  return new ApiError(
    status,
    error.params.case === 'field' ? explainField(error) : translateText(error.message, error),
    error,
  );
}

/** Reads a route. Its answer is kept under the key `[pathOf(name, address)]`. */
export function useApi<Name extends RouteName>(
  name: Name,
  address: Address<Name>,
  options: Partial<UseQueryOptions<Answer<Name>>> = {},
): UseQueryResult<Answer<Name>> {
  return useQuery({
    queryKey: [pathOf(name, address)],
    queryFn: () => request(name, address as Input<Name>),
    ...options,
  });
}

/** The library lets a first read finish instead of starting it again, though its answer may be from before the change. */
async function readAgain(): Promise<void> {
  const firstReads = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: 'fetching', predicate: ({ state }) => state.data === undefined });
  await queryClient.invalidateQueries();
  await queryClient.invalidateQueries({ predicate: (query) => firstReads.includes(query) });
}

/**
 * Makes a change on the server. It is pending until everything on the page has been read again, whether or not it succeeded.
 * A second call meanwhile, such as a double click's, does nothing.
 */
export function useAction<Result, Value = void>(
  act: (value: Value) => Promise<Result>,
): UseMutationResult<Result, Error, Value> {
  const isBusy = useRef(false);
  const mutation = useMutation({
    mutationFn: act,
    async onSettled(_answer, error) {
      if (error === null || !isPassing(error)) await readAgain();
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

/** For what hardly ever changes, such as a replay, but holds names that may be erased. */
export const SLOW_POLL_MS = 15_000;

/** A French spreadsheet expects semicolons. */
export const CSV_QUERY = language === 'fr' ? ({ separator: 'semicolon', language } as const) : {};

export function csvLink(
  tournamentId: number,
  table: 'standings' | 'points' | 'grades' | 'cross-table',
  withdrawn?: '1',
): string {
  return pathOf(`GET /tournaments/:id/${table}.csv`, {
    id: tournamentId,
    query: { ...CSV_QUERY, withdrawn },
  });
}

/** Newest first. */
export function useTournaments(slug: string): UseQueryResult<{ tournaments: TournamentSummary[] }> {
  return useApi('GET /contests/:slug/tournaments', { slug }, { refetchInterval: 1500 });
}
