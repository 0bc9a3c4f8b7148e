// The result of an upload's check.

import type { Seat } from '../game/game.ts';
import type { Pace } from '../ranking/forecast.ts';
import type { MatchRecord } from './record.ts';

/** What may lose an accepted strategy matches. */
export interface Warning {
  readonly text: string;
  /** The match that shows it, with the strategy's own seat. */
  readonly match?: { readonly record: MatchRecord; readonly seat: Seat };
}

export interface CheckResult {
  readonly accepted: boolean;
  readonly message: string;
  readonly warnings: readonly Warning[];
  /** Of an accepted strategy, for the forecast. */
  readonly pace?: Pace;
}
