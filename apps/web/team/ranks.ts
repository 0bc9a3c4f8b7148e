import type { Ranks } from '#api/progress.ts';
import { WEEKEND } from '#api/weekend.ts';
import { useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { isSimple } from '../contest/stages.ts';

/** The ranks to chart, of one team or of all. A weekend has none, since its pages say nothing of stages. */
export function useRanks(refetchInterval: number, team?: number): Ranks & { error: Error | null } {
  const { slug, stages } = useContest();
  const enabled = stages.length > WEEKEND.length || !isSimple(stages);
  const { data, error } = useApi(
    'GET /contests/:slug/ranks',
    { slug, query: { team } },
    { refetchInterval, enabled },
  );
  return { stages: [], rows: [], ...(enabled && data), error };
}
