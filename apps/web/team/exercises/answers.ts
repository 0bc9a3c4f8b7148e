import type { UseQueryOptions, UseQueryResult } from '@tanstack/react-query';
import type { AnswersView } from '#api/exercises.ts';
import { SLOW_POLL_MS, useApi } from '../../client/api.ts';

/** Answers that have not come after this many readings are waiting for a tournament, which may take hours. */
const QUICK_POLLS = 15;

const POLLING: Partial<UseQueryOptions<AnswersView>> = {
  refetchInterval({ state: { data, dataUpdateCount } }) {
    if (data?.status === 'working') return dataUpdateCount < QUICK_POLLS ? 1000 : 3000;
    // A teammate may keep or remove one. But a team that has none costs the server nothing more.
    return data?.exercises.length === 0 ? false : SLOW_POLL_MS;
  },
};

export function useAnswersOfUpload(id: number): UseQueryResult<AnswersView> {
  return useApi('GET /submissions/:id/exercises', { id }, POLLING);
}

export function useAnswersOfTry(key: string): UseQueryResult<AnswersView> {
  return useApi('GET /friendlies/:key/exercises', { key }, POLLING);
}
