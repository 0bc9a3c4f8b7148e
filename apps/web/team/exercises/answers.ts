import type { UseQueryOptions, UseQueryResult } from '@tanstack/react-query';
import type { AnswersView } from '#api/exercises.ts';
import { SLOW_POLL_MS, useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';

/** Answers that are ready still change, when a teammate keeps or removes an exercise. */
function useOptions(): Partial<UseQueryOptions<AnswersView>> {
  return {
    enabled: useContest().settings.coach,
    refetchInterval: ({ state: { data } }) => (data?.status === 'working' ? 1000 : SLOW_POLL_MS),
  };
}

export function useAnswersOfUpload(id: number): UseQueryResult<AnswersView> {
  return useApi('GET /submissions/:id/exercises', { id }, useOptions());
}

export function useAnswersOfTry(key: string): UseQueryResult<AnswersView> {
  return useApi('GET /friendlies/:key/exercises', { key }, useOptions());
}
