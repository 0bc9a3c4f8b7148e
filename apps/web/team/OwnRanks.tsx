import type { ReactNode } from 'react';
import type { TeamView } from '#api/teams.ts';
import { SLOW_POLL_MS, useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { t } from '../language/language.ts';
import { Card } from '../parts/parts.tsx';
import { describeRanks, hasChart, RankChart } from './RankChart.tsx';

export function OwnRanks({ team }: { team: TeamView }): ReactNode {
  const { slug } = useContest();
  const { data } = useApi(
    'GET /contests/:slug/ranks',
    { slug, query: { team: team.id } },
    { refetchInterval: SLOW_POLL_MS },
  );
  const ranks = data?.rows.at(0)?.ranks ?? [];
  if (data === undefined || !hasChart(ranks)) return null;
  const { stages } = data;
  return (
    <Card title={t('Your rank in each stage')}>
      <div className="own-ranks">
        <RankChart stages={stages} ranks={ranks} />
        <ul className="hint">
          {describeRanks({ stages, ranks }).map((words, index) => (
            <li key={stages[index].key}>{words}</li>
          ))}
        </ul>
      </div>
    </Card>
  );
}
