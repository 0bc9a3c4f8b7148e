// What passes between the coach's process and its caller.
import type { Seat } from '#core/game/game.ts';
import type { Sight } from '#core/game/progress.ts';
import type { MatchSettings } from '#core/match/settings.ts';
import type { Mistake } from '#core/report/mistake.ts';

/** One decision of a match, with all that its seat knew. */
export interface Choice {
  readonly seat: Seat;
  readonly turn: number;
  readonly sight: Sight;
  readonly played: string;
}

/** All that the coach is told of a match. */
export interface Lesson {
  readonly settings: Pick<MatchSettings, 'rules' | 'seats'>;
  /** The latest comes first. */
  readonly choices: readonly Choice[];
}

export type Verdict = Pick<Mistake, 'kind' | 'seat' | 'turn' | 'played' | 'better' | 'good' | 'within'>;

/** The verdict comes as JSON, a piece in each move. A move that begins with this is not the last. */
export const MORE = '+';
export const LAST = '.';
