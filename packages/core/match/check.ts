// The result of an upload's check.

import type { Seat } from '../game/game.ts';
import type { Pace } from '../ranking/forecast.ts';
import type { MatchRecord } from './record.ts';

/** A problem that does not reject the upload, but could make it lose matches. */
export interface Warning {
  readonly text: string;
  /** The match in which the problem appeared, and the seat that the strategy had. */
  readonly match?: { readonly record: MatchRecord; readonly seat: Seat };
}

/** Which file of a zip or a folder plays. */
export interface Contents {
  readonly entry: string;
  /** The first of the files that are known to play no part. */
  readonly unused: readonly string[];
  readonly unusedCount: number;
}

export interface CheckResult {
  readonly contents?: Contents;
  readonly accepted: boolean;
  readonly message: string;
  readonly warnings: readonly Warning[];
  /** How fast an accepted strategy played, and the time that it had. The forecast uses it. */
  readonly pace?: Pace & { readonly budgetMs: number };
}
