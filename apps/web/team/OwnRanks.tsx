import type { ReactNode } from 'react';
import type { TeamView } from '#api/teams.ts';
import { SLOW_POLL_MS } from '../client/api.ts';
import { t } from '../language/language.ts';
import { Card } from '../parts/parts.tsx';
import { describeRanks, hasChart, RankChart } from './RankChart.tsx';
import { useRanks } from './ranks.ts';

export function OwnRanks({ team }: { team: TeamView }): ReactNode {
  const { stages, rows } = useRanks(SLOW_POLL_MS, team.id);
  const ranks = rows.at(0)?.ranks ?? [];
  if (!hasChart(ranks)) return null;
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
