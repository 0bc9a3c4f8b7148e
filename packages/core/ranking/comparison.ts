// Which of two strategies is stronger. They play pairs of matches: the same start, once from each side.
import type { MatchRecord, Result } from '../match/record.ts';
import { ranksOf, sharedPlace } from './cross-table.ts';
import { Z_95 } from './normal.ts';
import type { Measure } from './standings.ts';

/** A match, and for each of its seats whether the strategy in question had it. Its opponent had the others. */
export interface ComparedMatch {
  readonly record: Result &
    Pick<MatchRecord, 'moves' | 'secret' | 'opening'> &
    Partial<Pick<MatchRecord, 'settings'>>;
  readonly isOwn: readonly boolean[];
}

export type Verdict = 'stronger' | 'weaker' | 'too-close';

export interface Comparison {
  /** How many results count: the matches of the distinct pairs, or those pairs in a game that is ranked by score. */
  readonly distinct: number;
  /** The share of them won, from 0 to 1. A draw counts as half a win. */
  readonly score: number;
  /** The 95% confidence interval of the score. */
  readonly interval: readonly [number, number];
  readonly verdict: Verdict;
}

/** The shares of a pair that a strategy can win. */
export const SHARES = [0, 0.25, 0.5, 0.75, 1];
/** How many pairs it has won each of those shares of. */
export type PairCounts = readonly number[];

export const sumOver = (counts: PairCounts, term: (share: number) => number): number =>
  counts.reduce((sum, count, index) => sum + count * term(SHARES[index]), 0);

/** The mean share of the pairs, and the variance of that mean. */
export function estimateScore(counts: PairCounts): { pairs: number; score: number; variance: number } {
  const pairs = sumOver(counts, () => 1);
  const score = sumOver(counts, (share) => share) / pairs;
  return { pairs, score, variance: sumOver(counts, (share) => (share - score) ** 2) / pairs ** 2 };
}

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

/** The same for a repeat. A file of openings may give each match a position of its own, in the rules. */
function keyOf({ record, isOwn }: ComparedMatch): string {
  const { secret, settings, moves } = record;
  return JSON.stringify([isOwn, secret, settings?.rules, moves, asDuel(record, isOwn).winner]);
}

/** Takes matches two by two. A pair that repeats an earlier one is no new evidence, and is not counted. */
export class DistinctPairs {
  readonly counts = SHARES.map(() => 0);
  /** Luck counts for much of a score, so such a pair has one result, by its total. */
  readonly isByScore: boolean;
  readonly #seen = new Set<string>();
  readonly #pair: ComparedMatch[] = [];
  played = 0;
  repeatsInARow = 0;

  constructor({ rankBy }: Pick<Measure, 'rankBy'>) {
    this.isByScore = rankBy === 'score';
  }

  get size(): number {
    return this.#seen.size;
  }

  add(match: ComparedMatch): void {
    if (this.#pair.push(match) < 2) return;
    const pair = this.#pair.splice(0);
    const key = pair.map(keyOf).sort().join();
    this.played++;
    this.repeatsInARow = this.#seen.has(key) ? this.repeatsInARow + 1 : 0;
    if (this.repeatsInARow === 0) this.counts[SHARES.indexOf(this.#shareOf(pair))]++;
    this.#seen.add(key);
  }

  #shareOf(pair: readonly ComparedMatch[]): number {
    if (!this.isByScore)
      return mean(pair.map(({ record, isOwn }) => 1 - (asDuel(record, isOwn).winner ?? 0.5)));
    const [own, other] = bySide(
      pair.flatMap(({ record }) => record.scores ?? []),
      pair.flatMap(({ isOwn }) => isOwn),
    );
    return (1 + Math.sign(own - other || 0)) / 2;
  }
}

/** The verdict on a number of pairs that was fixed in advance, or `null` if there is no pair. */
export function compare({ counts, isByScore }: DistinctPairs): Comparison | null {
  const { pairs, score, variance } = estimateScore(counts);
  if (pairs === 0) return null;
  const distinct = isByScore ? pairs : 2 * pairs;
  // An opening that suits one strategy gives it both matches. So a pair is worth from one to two independent results.
  const implied = variance === 0 ? distinct : (score * (1 - score) * (pairs - 1)) / (variance * pairs);
  const worth = Math.max(pairs, Math.min(distinct, implied));

  // Wilson's interval stays accurate with few matches, and when one side wins them all.
  const centre = (worth * score + Z_95 ** 2 / 2) / (worth + Z_95 ** 2);
  const margin = (Z_95 * Math.sqrt(worth * score * (1 - score) + Z_95 ** 2 / 4)) / (worth + Z_95 ** 2);
  const interval = [Math.max(0, centre - margin), Math.min(1, centre + margin)] as const;
  const verdict = interval[0] > 0.5 ? 'stronger' : interval[1] < 0.5 ? 'weaker' : 'too-close';
  return { distinct, score, interval, verdict };
}

/** Whether so many matches are repeats that the ranking is less reliable than their number suggests. */
export function areFewDistinct(distinct: number, played: number): boolean {
  return distinct < 0.8 * played;
}
