import {
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { ErrorBody, SessionView, TournamentSummary } from '#core/api.ts';
import { language, t, told } from './language/language.ts';

export const API = '/api/v1';

class ApiError extends Error {
  /** 0 when the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const isPassing = (error: Error): boolean =>
  !(error instanceof ApiError) || error.status === 0 || error.status >= 500;

export const queryClient = new QueryClient({
  defaultOptions: {
    // A local network can work while the browser believes that it is offline.
    queries: { networkMode: 'always', retry: (count, error) => isPassing(error) && count < 2 },
    mutations: { networkMode: 'always' },
  },
});

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  return (await send(method, path, body)).json();
}

export function formWith(field: string, files: readonly File[]): FormData {
  const form = new FormData();
  for (const file of files) form.append(field, file);
  return form;
}

export async function send(method: string, path: string, body?: object): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(API + path, {
    method,
    // The server takes this header as proof that no other site sent the request.
    headers: { 'X-Joute-Site': '1', ...(isJson && { 'Content-Type': 'application/json' }) },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new ApiError(0, t('The server cannot be reached. Check your connection, and try again.'));
  });
  if (response.ok) return response;
  // A proxy in front of the server answers in its own words.
  const refusal: ErrorBody | null = await response.json().catch(() => null);
  throw new ApiError(
    response.status,
    refusal?.error
      ? told(refusal.error.message)
      : t('The server answered {status}.', { status: response.status }),
  );
}

export function useApi<Answer>(
  path: string,
  options: Partial<UseQueryOptions<Answer>> = {},
): UseQueryResult<Answer> {
  return useQuery({ queryKey: [path], queryFn: () => request<Answer>('GET', path), ...options });
}

/** A change. It is pending until everything on the page has been read again. */
export function useAction<Answer, Input = void>(
  act: (input: Input) => Promise<Answer>,
): UseMutationResult<Answer, Error, Input> {
  return useMutation({ mutationFn: act, onSuccess: () => queryClient.invalidateQueries() });
}

/** A French spreadsheet expects semicolons. */
export function csvLink(tournamentId: number, table: 'standings' | 'points' | 'cross-table'): string {
  return `${API}/tournaments/${tournamentId}/${table}.csv${language === 'fr' ? '?separator=semicolon&language=fr' : ''}`;
}

export function useSession(): UseQueryResult<SessionView> {
  return useApi('/session');
}

/** Newest first. */
export function useTournaments(slug: string): UseQueryResult<{ tournaments: TournamentSummary[] }> {
  return useApi(`/contests/${slug}/tournaments`, {
    refetchInterval: 1500,
  });
}
