import type { Seat } from '../game/game.ts';
import type { MatchRecord } from '../match/record.ts';

/** A match, and the seat that the strategy in question had. */
export interface Trial {
  readonly record: Pick<MatchRecord, 'moves' | 'winner'>;
  readonly seat: Seat;
}

export interface Comparison {
  /** How many of the matches differed in their seats, moves or winner. The rest is over these alone. */
  readonly distinct: number;
  /** From 0 to 1, a draw counting a half. */
  readonly score: number;
  /** With 95% confidence. */
  readonly interval: readonly [number, number];
  readonly verdict: 'stronger' | 'weaker' | 'too-close';
}

const Z = 1.96;

/** Is it really stronger? A match played again is no new evidence, so it counts once. */
export function compare(trials: readonly Trial[]): Comparison {
  const scores = new Map<string, number>();
  for (const { record, seat } of trials) {
    const score = record.winner === null ? 0.5 : Number(record.winner === seat);
    scores.set(`${seat} ${score} ${record.moves.join(' ')}`, score);
  }
  const distinct = scores.size;
  const score = [...scores.values()].reduce((sum, each) => sum + each, 0) / distinct;

  // Wilson's interval, which stays honest for few matches and for a clean sweep.
  const centre = (distinct * score + Z ** 2 / 2) / (distinct + Z ** 2);
  const reach = (Z * Math.sqrt(distinct * score * (1 - score) + Z ** 2 / 4)) / (distinct + Z ** 2);
  const interval = [Math.max(0, centre - reach), Math.min(1, centre + reach)] as const;
  const verdict = interval[0] > 0.5 ? 'stronger' : interval[1] < 0.5 ? 'weaker' : 'too-close';
  return { distinct, score, interval, verdict };
}

/** Whether so many matches repeat another that a ranking rests on less than it seems to. */
export function areFewDistinct(distinct: number, played: number): boolean {
  return distinct < 0.8 * played;
}
