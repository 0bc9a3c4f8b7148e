// The verdict of comparison.ts for pairs that go on until it is known, which an interval would then reach too soon.
// It is the generalized SPRT on pentanomial results with logistic Elo, as in fastchess, run once for each side.
import { estimateScore, type PairCounts, sumOver, type Verdict } from './comparison.ts';
import { Z_95 } from './normal.ts';

/** A difference of this much is found 19 times in 20. It is a score of about 54%. */
export const ELO_MARGIN = 30;
/** How often each of the two tests takes equal strategies for unequal, and misses a difference of the margin. */
const ERRORS = { alpha: 0.025, beta: 0.05 };
const BOUNDS = {
  lower: Math.log(ERRORS.beta / (1 - ERRORS.alpha)),
  upper: Math.log((1 - ERRORS.beta) / ERRORS.alpha),
};
/** A result that has not been seen still counts for this much, or no rival hypothesis could be fitted. */
const UNSEEN = 0.001;

const scoreOf = (elo: number): number => 1 / (1 + 10 ** (-elo / 400));

/** The log-likelihood of the best distribution that has this mean, up to a constant. */
function fit(counts: PairCounts, mean: number): number {
  // That distribution divides each observed share by 1 + slope × (score − mean). The slope is found by bisection.
  let [low, high] = [-1 / (1 - mean), 1 / mean];
  for (let step = 0; step < 40; step++) {
    const slope = (low + high) / 2;
    if (sumOver(counts, (score) => (score - mean) / (1 + slope * (score - mean))) > 0) low = slope;
    else high = slope;
  }
  return -sumOver(counts, (score) => Math.log1p(((low + high) / 2) * (score - mean)));
}

/** The evidence for a difference of `elo1` against one of `elo0`. */
export function logLikelihoodRatio(counts: PairCounts, elo0: number, elo1: number): number {
  const padded = counts.map((count) => count || UNSEEN);
  return fit(padded, scoreOf(elo1)) - fit(padded, scoreOf(elo0));
}

export class SequentialTest {
  /** The verdicts that are still possible, with the difference that each stands for. */
  readonly #open = new Map<Verdict, number>([
    ['stronger', ELO_MARGIN],
    ['weaker', -ELO_MARGIN],
  ]);

  /** Is shown the counts after each pair, and gives `null` while more pairs are needed. */
  judge(counts: PairCounts): Verdict | null {
    for (const [verdict, elo] of this.#open) {
      const evidence = logLikelihoodRatio(counts, 0, elo);
      if (evidence >= BOUNDS.upper) return verdict;
      if (evidence <= BOUNDS.lower) this.#open.delete(verdict);
    }
    return this.#open.size === 0 ? 'too-close' : null;
  }
}

/** The first strategy's lead in Elo, with its 95% interval. */
export function estimateElo(counts: PairCounts): { elo: number; low: number; high: number } {
  const { pairs, score: mean, variance } = estimateScore(counts);
  const error = Z_95 * Math.sqrt(variance);
  // If every pair ended alike, up to three in as many could still end otherwise.
  const [below, above] = error > 0 ? [error, error] : [mean, 1 - mean].map((room) => (3 * room) / pairs);
  // A sweep is an infinite lead. It is counted as if one match had been drawn.
  const least = 1 / (4 * pairs);
  const eloOf = (score: number): number => {
    const share = Math.min(1 - least, Math.max(least, score));
    return 400 * Math.log10(share / (1 - share));
  };
  return { elo: eloOf(mean), low: eloOf(mean - below), high: eloOf(mean + above) };
}
