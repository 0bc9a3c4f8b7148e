import type { MatchRecord, Result } from '../match/record.ts';
import { ranksOf, sharedPlace } from './cross-table.ts';
import type { Measure } from './standings.ts';

/** A match, and for each of its seats whether the strategy in question had it. Its opponent had the others. */
export interface ComparedMatch {
  readonly record: Result &
    Pick<MatchRecord, 'moves' | 'secret' | 'opening'> &
    Partial<Pick<MatchRecord, 'settings'>>;
  readonly isOwn: readonly boolean[];
}

export interface Comparison {
  /** How many matches differed in their seats, moves or winner, or in a game ranked by score how many deals. The other fields count only these. */
  readonly distinct: number;
  /** The share of matches won, from 0 to 1. A draw counts as half a win. */
  readonly score: number;
  /** The 95% confidence interval of the score. */
  readonly interval: readonly [number, number];
  readonly verdict: 'stronger' | 'weaker' | 'too-close';
}

/** The rounded form of `Z_95`. Released comparisons were worked out with it, and must keep their intervals. */
const Z = 1.96;

const mean = (values: readonly number[]): number =>
  values.reduce((sum, each) => sum + each, 0) / values.length;

/** The mean of a figure over the strategy's own seats, and over its opponent's. */
function bySide(figures: readonly number[], isOwn: readonly boolean[]): number[] {
  return [true, false].map((side) => mean(figures.filter((_, seat) => isOwn[seat] === side)));
}

/** A match between two sides that may each have several seats, as if it were between two. The strategy's side is seat 0. */
export function asDuel(result: Result, isOwn: readonly boolean[]): Result {
  const ranks = ranksOf(result);
  const [own, other] = bySide(
    ranks.map((_, seat) => sharedPlace(ranks, seat)),
    isOwn,
  );
  return {
    winner: own === other ? null : Number(own > other),
    ...(result.scores?.length && { scores: bySide(result.scores, isOwn) }),
  };
}

/** What a match starts from. A file of openings may give each of them a position of its own, in the rules. */
function luckOf({ secret, settings }: ComparedMatch['record']): string {
  return JSON.stringify([secret, settings?.rules]);
}

/** Each observation is 1 for a win, and half for a draw. Those with the same key are the same. */
function observe(trials: readonly ComparedMatch[], { rankBy }: Pick<Measure, 'rankBy'>): [string, number][] {
  const keyOf = ({ record, isOwn }: ComparedMatch): string =>
    `${isOwn} ${luckOf(record)} ${record.moves.join(' ')}`;
  if (rankBy !== 'score') {
    return trials.map((trial) => {
      const { winner } = asDuel(trial.record, trial.isOwn);
      return [`${winner} ${keyOf(trial)}`, winner === null ? 0.5 : 1 - winner];
    });
  }
  // Luck counts for much of a score, so the matches of one deal are taken together.
  return [
    ...Map.groupBy(
      trials,
      ({ record }) => `${luckOf(record)} ${record.moves.slice(0, record.opening ?? 0)}`,
    ).values(),
  ].map((deal) => {
    const [own, other] = bySide(
      deal.flatMap(({ record }) => record.scores ?? []),
      deal.flatMap(({ isOwn }) => isOwn),
    );
    return [[...new Set(deal.map(keyOf))].join(), (1 + Math.sign(own - other || 0)) / 2];
  });
}

/** The strategy's share of the matches of one deal or opening, from 0 to 1. A repeat of those matches has the same key. */
export function observeDeal(
  trials: readonly ComparedMatch[],
  measure: Pick<Measure, 'rankBy'>,
): { key: string; share: number } {
  const observations = observe(trials, measure);
  return {
    key: observations.map(([key]) => key).join('\n'),
    share: mean(observations.map(([, share]) => share)),
  };
}

/** Decides whether a strategy is stronger than its opponent. Identical matches count once, as they add no evidence. */
export function compare(trials: readonly ComparedMatch[], measure: Pick<Measure, 'rankBy'> = {}): Comparison {
  const scores = new Map(observe(trials, measure));
  const distinct = scores.size;
  const score = mean([...scores.values()]);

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
