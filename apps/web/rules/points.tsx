import type { ReactNode } from 'react';
import type { ContestSettings } from '#core/match/settings.ts';
import { BEST_POINTS } from '#core/ranking/points.ts';

export function listTargets(targets: NonNullable<ContestSettings['pointsByReference']>): string {
  return targets.map(({ name, points }) => `${name} = ${points}`).join(' · ');
}

/** The formulas of `awardPoints`, for a sentence to show. */
export function pointFormulas(isByWins: boolean): Record<'top' | 'others', ReactNode> {
  return {
    top: <code>top = {isByWins ? `max(1, ceil(${BEST_POINTS} × wins / matches))` : BEST_POINTS}</code>,
    others: <code>max(1, round(top × (n − r + 1) / n))</code>,
  };
}
