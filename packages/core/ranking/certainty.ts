// How sure a ranking is. docs/reference/ranking.md explains the method.
import { seededRandom } from '../random.ts';
import { sumOf } from '../sum.ts';
import type { CrossTable } from './cross-table.ts';
import type { Evidence, Sample } from './evidence.ts';
import { countEntries, type TournamentPlan } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { Z_95 } from './normal.ts';
import { closeness, fitStrengths, PRIOR_WINS, ratingOf } from './ratings.ts';
import { rankedBy } from './standings.ts';

/** An entry's mean result, or the logarithm of its strength, with its standard error. */
export interface Estimate {
  readonly value: number;
  readonly error: number;
}

/** A sample's own spread is mixed with this many observations of the whole tournament's, since a sweep has none. */
const POOLED_OBSERVATIONS = 2;
/** It takes this many observations to outweigh a cautious guess at that spread. */
const PRIOR_OBSERVATIONS = 6;
/** How many entries are placed in all, over the tournaments that are imagined. */
const IMAGINED_PLACES = 200_000;

export function estimate(plan: TournamentPlan, results: CrossTable, evidence: Evidence): Estimate[] {
  return FORMATS[plan.format].isBalanced
    ? estimateMeans(plan, evidence)
    : estimateStrengths(plan, results, evidence);
}

/** Adds up a figure over every sample, without holding them all. */
function totalOfAll(plan: TournamentPlan, evidence: Evidence, of: (sample: Sample) => number[]): number[] {
  const sums: number[] = [];
  for (let entry = 0; entry < countEntries(plan); entry++)
    for (const sample of evidence.samplesOf(entry))
      for (const [at, figure] of of(sample).entries()) sums[at] = (sums[at] ?? 0) + figure;
  return sums;
}

function estimateMeans(plan: TournamentPlan, evidence: Evidence): Estimate[] {
  const { seats } = plan.settings;
  const countOf = ({ distinct }: Sample): number => Math.max(1, distinct / seats);
  const spreadOf = ({
    observations,
    sum,
    squares,
  }: Pick<Sample, 'observations' | 'sum' | 'squares'>): number =>
    observations === 0 ? 0 : Math.max(0, squares / observations - (sum / observations) ** 2);
  const [matches = 0, worth, observations, sum, squares, deviations, free] = totalOfAll(
    plan,
    evidence,
    (each) => [
      each.matches,
      each.worth,
      each.observations,
      each.sum,
      each.squares,
      (countOf(each) * spreadOf(each)) / seats,
      (countOf(each) - 1) / seats,
    ],
  );
  // The spread of all the observations together is too wide, since teams differ. It serves until there is a better one.
  const widest = spreadOf(
    observations > 0
      ? { observations, sum, squares }
      : { observations: matches, sum: worth, squares: evidence.squares },
  );
  const usual = (deviations + PRIOR_OBSERVATIONS * widest) / (free + PRIOR_OBSERVATIONS);
  const varianceOfMean = (sample: Sample): number =>
    (countOf(sample) * spreadOf(sample) + POOLED_OBSERVATIONS * usual) /
    (countOf(sample) - 1 + POOLED_OBSERVATIONS) /
    countOf(sample);
  return Array.from({ length: countEntries(plan) }, (_, entry) => {
    const samples = evidence.samplesOf(entry);
    const played = sumOf(samples, (each) => each.matches) || 1;
    return {
      value: sumOf(samples, (each) => each.worth) / played,
      error: Math.sqrt(sumOf(samples, (each) => (each.matches / played) ** 2 * varianceOfMean(each))),
    };
  });
}

function estimateStrengths(plan: TournamentPlan, results: CrossTable, evidence: Evidence): Estimate[] {
  const { seats } = plan.settings;
  const strengths = fitStrengths(results);
  const matchesAsOne = seats * varianceShare(plan, strengths, evidence);
  return strengths.map((own, entry) => {
    const known = sumOf(
      evidence.samplesOf(entry),
      ({ rival, distinct }) => (distinct / matchesAsOne) * closeness(own, strengths[rival]),
    );
    return { value: Math.log(own), error: 1 / Math.sqrt(known + 2 * PRIOR_WINS * closeness(own, 1)) };
  });
}

/**
 * How much an opening that is played from both seats varies, as a share of one match's variance: a half if its two
 * matches are independent, and 1 if the opening decides both. It is taken as 1 where it cannot be measured, and in
 * the first edition, whose ranges have been published.
 */
function varianceShare(plan: TournamentPlan, strengths: readonly number[], evidence: Evidence): number {
  const { edition, format, settings } = plan;
  if (edition === undefined || FORMATS[format].pairings || rankedBy(settings) !== 'wins') return 1;
  let [seen, expected, count] = [0, 0, 0];
  for (const [entry, own] of strengths.entries())
    for (const { rival, observations, sum, squares } of evidence.samplesOf(entry)) {
      const chance = own / (own + strengths[rival]);
      seen += squares - 2 * chance * sum + observations * chance ** 2;
      expected += observations * closeness(own, strengths[rival]);
      count += observations / 2;
    }
  // The ratings were fitted to these very observations, and have taken up about one each.
  const free = count - strengths.length;
  return free < strengths.length ? 1 : Math.min(1, Math.max(0.5, ((seen / expected) * count) / free));
}

/** The 95% interval of a rating. */
export function ratingBounds({ value, error }: Estimate): { low: number; high: number } {
  return { low: ratingOf(Math.exp(value - Z_95 * error)), high: ratingOf(Math.exp(value + Z_95 * error)) };
}

/** Imagines the tournament again many times, and gives each entry the shortest range that holds its rank in 95% of them. */
export function rankRanges(estimates: readonly Estimate[], seed: number): [best: number, worst: number][] {
  const { length } = estimates;
  const random = seededRandom(seed, 0);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const likely = pullTogether(estimates);
  const times = Math.min(2000, Math.ceil(IMAGINED_PLACES / length));
  const ranks = estimates.map(() => new Uint16Array(times));
  for (let time = 0; time < times; time++) {
    // Entries that are exactly level, with no error, may still come in any order.
    const imagined = likely.map(({ value, error }) => value + (error + 1e-9) * normal());
    const order = [...imagined.keys()].sort((a, b) => imagined[b] - imagined[a]);
    for (const [place, entry] of order.entries()) ranks[entry][time] = place + 1;
  }
  const held = Math.ceil(0.95 * times);
  return ranks.map((own) => {
    own.sort();
    const widthFrom = (first: number): number => own[first + held - 1] - own[first];
    const starts = [...own.subarray(0, times - held + 1).keys()];
    const least = Math.min(...starts.map(widthFrom));
    const narrowest = starts.filter((first) => widthFrom(first) === least);
    const first = narrowest[narrowest.length >> 1];
    return [own[first], own[first + held - 1]];
  });
}

/** Luck spreads results wider than the strengths behind them. This takes it back out (empirical Bayes). */
function pullTogether(estimates: readonly Estimate[]): Estimate[] {
  const { length } = estimates;
  const average = (of: (estimate: Estimate) => number): number => sumOf(estimates, of) / length;
  const centre = average(({ value }) => value);
  // What one entry gains, the others lose. So two entries differ by more than their own errors suggest.
  const widening = length / Math.max(1, length - 1);
  const seen = widening * average(({ value }) => (value - centre) ** 2);
  const real = Math.max(seen / 4, seen - widening * average(({ error }) => error ** 2));
  return estimates.map(({ value, error }) => {
    const noise = widening * error ** 2;
    const kept = noise === 0 ? 1 : real / (real + noise);
    return { value: centre + kept * (value - centre), error: Math.sqrt(kept * noise) };
  });
}
