import type { ReactNode } from 'react';
import type { Ranks } from '#api/progress.ts';
import { nameOf } from '../contest/stages.ts';
import { t } from '../language/language.ts';

interface Props {
  stages: Ranks['stages'];
  /** By stage. */
  ranks: readonly (number | null)[];
}

const [WIDTH, HEIGHT, MARGIN] = [120, 36, 4];

/** One rank is no course, so there is a chart only from two. */
export function hasChart(ranks: Props['ranks']): boolean {
  return ranks.filter((rank) => rank !== null).length >= 2;
}

export function describeRanks({ stages, ranks }: Props): string[] {
  return stages.map((stage, index) => {
    const rank = ranks[index];
    return rank === null
      ? t('{stage}: no rank', { stage: nameOf(stage) })
      : t('{stage}: rank {rank} of {count}', { stage: nameOf(stage), rank, count: stage.teams });
  });
}

/** First place is at the top. The scale is the same for every team, so that their charts can be compared. */
export function RankChart({ stages, ranks }: Props): ReactNode {
  const last = Math.max(2, ...stages.map(({ teams }) => teams));
  const points = ranks.map((rank, index) =>
    rank === null
      ? null
      : [
          MARGIN + (index / (stages.length - 1)) * (WIDTH - 2 * MARGIN),
          MARGIN + ((rank - 1) / (last - 1)) * (HEIGHT - 2 * MARGIN),
        ]
          .map((length) => length.toFixed(1))
          .join(' '),
  );
  // The line breaks at a stage in which the team has no rank.
  const line = points.map((point, index) => (point ? `${points[index - 1] ? 'L' : 'M'} ${point}` : ''));
  return (
    <svg className="rank-chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img">
      <title>{describeRanks({ stages, ranks }).join('. ')}</title>
      <path d={line.join(' ')} />
      <path className="dots" d={points.map((point) => (point ? `M ${point} h 0` : '')).join(' ')} />
    </svg>
  );
}
