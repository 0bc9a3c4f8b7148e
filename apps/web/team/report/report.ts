import type { UseQueryResult } from '@tanstack/react-query';
import type { ReportView } from '#api/reports.ts';
import { SLOW_POLL_MS, useApi } from '../../client/api.ts';

/** A report that is ready still changes, when a rival uploads or a tournament is played. */
export function useReport(id: number): UseQueryResult<ReportView> {
  return useApi(
    'GET /submissions/:id/report',
    { id },
    { refetchInterval: ({ state: { data } }) => (data?.status === 'working' ? 2000 : SLOW_POLL_MS) },
  );
}
