import type { ReactNode } from 'react';
import type { StageView } from '#api/stages.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { BEST_POINTS, takesPointsByReference } from '#core/ranking/points.ts';

type Targets = NonNullable<ContestSettings['pointsByReference']>;

export function listTargets(targets: Targets): string {
  return targets.map(({ name, points }) => `${name} = ${points}`).join(' · ');
}

/** The formulas of `awardPoints`, for a sentence to show. */
export function pointFormulas(
  isByWins: boolean,
  topPoints?: number | null,
): Record<'top' | 'others', ReactNode> {
  return {
    top: (
      <code>
        top = {topPoints ?? (isByWins ? `max(1, ceil(${BEST_POINTS} × wins / matches))` : BEST_POINTS)}
      </code>
    ),
    others: <code>max(1, round(top × (n − r + 1) / n))</code>,
  };
}

/** The points that the references give in this stage, or `null` if its ranks give them. Its own points by rank come first. */
export function targetsOf({ format, settings: own }: StageView, usual: ContestSettings): Targets | null {
  const { pointsByReference = null } = { ...(!own.pointsByRank && usual), ...own };
  return takesPointsByReference(format) ? pointsByReference : null;
}
