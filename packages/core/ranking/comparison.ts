import type { Seat } from '../game/game.ts';
import type { MatchRecord } from '../match/record.ts';

/** A match, and the seat that the strategy in question had. */
export interface ComparedMatch {
  readonly record: Pick<MatchRecord, 'moves' | 'winner'>;
  readonly seat: Seat;
}

export interface Comparison {
  /** How many matches differed in their seats, moves or winner. The other fields count only these. */
  readonly distinct: number;
  /** The share of matches won, from 0 to 1. A draw counts as half a win. */
  readonly score: number;
  /** The 95% confidence interval of the score. */
  readonly interval: readonly [number, number];
  readonly verdict: 'stronger' | 'weaker' | 'too-close';
}

const Z = 1.96;

/** Decides whether a strategy is stronger than its opponent. Identical matches count once, as they add no evidence. */
export function compare(trials: readonly ComparedMatch[]): Comparison {
  const scores = new Map<string, number>();
  for (const { record, seat } of trials) {
    const score = record.winner === null ? 0.5 : Number(record.winner === seat);
    scores.set(`${seat} ${score} ${record.moves.join(' ')}`, score);
  }
  const distinct = scores.size;
  const score = [...scores.values()].reduce((sum, each) => sum + each, 0) / distinct;

  // Wilson's interval stays accurate with few matches, and when one side wins them all.
  const centre = (distinct * score + Z ** 2 / 2) / (distinct + Z ** 2);
  const margin = (Z * Math.sqrt(distinct * score * (1 - score) + Z ** 2 / 4)) / (distinct + Z ** 2);
  const interval = [Math.max(0, centre - margin), Math.min(1, centre + margin)] as const;
  const verdict = interval[0] > 0.5 ? 'stronger' : interval[1] < 0.5 ? 'weaker' : 'too-close';
  return { distinct, score, interval, verdict };
}

/** Whether so many matches are repeats that the ranking is less reliable than their number suggests. */
export function areFewDistinct(distinct: number, played: number): boolean {
  return distinct < 0.8 * played;
}
