import type { ReactNode } from 'react';
import type { Adjustment } from '#api/teams.ts';
import { locale } from '../language/language.ts';

/** With its sign, and all its decimals. */
export function formatAdjustment(points: number): string {
  return points.toLocaleString(locale, { signDisplay: 'exceptZero', maximumFractionDigits: 6 });
}

export function AdjustmentLine({ adjustment: { points, reason } }: { adjustment: Adjustment }): ReactNode {
  return (
    <span>
      <strong>{formatAdjustment(points)}</strong> · <bdi>{reason}</bdi>
    </span>
  );
}
