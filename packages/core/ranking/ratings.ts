// Bradley-Terry ratings: an entry of strength `a` finishes ahead of one of strength `b` with the chance a / (a + b).
import type { CrossTable } from './cross-table.ts';

/** Each entry is also given this much of a win, and of a loss, against an average one. A clean sweep then has a finite rating. */
export const PRIOR_WINS = 0.5;
const MOST_PASSES = 1000;
const TOLERANCE = 1e-8;

/** On Elo's scale, 400 points more means ten wins for each loss. */
const POINTS_PER_LOG = 400 / Math.LN10;
const MEAN_RATING = 1500;

/** Fits every result at once, by Newman's iteration (2023), so their order does not matter. A draw is half a win. */
export function fitStrengths({ wins, draws }: CrossTable): number[] {
  const rivals = wins.map((row, a) =>
    [...row.keys()]
      .filter((b) => row[b] + wins[b][a] + draws[a][b] > 0)
      .map((b) => ({ b, won: row[b] + draws[a][b] / 2, lost: wins[b][a] + draws[a][b] / 2 })),
  );
  let strengths = wins.map(() => 1);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = [...strengths];
    for (const [a, met] of rivals.entries()) {
      let gained = PRIOR_WINS / (next[a] + 1);
      let given = gained;
      for (const { b, won, lost } of met) {
        gained += (won * next[b]) / (next[a] + next[b]);
        given += lost / (next[a] + next[b]);
      }
      next[a] = gained / given;
    }
    const mean = Math.exp(next.reduce((sum, each) => sum + Math.log(each), 0) / next.length);
    const before = strengths;
    strengths = next.map((each) => each / mean);
    if (strengths.every((each, entry) => Math.abs(each / before[entry] - 1) < TOLERANCE)) break;
  }
  return strengths;
}

/** To one decimal, which is also how finely ratings rank. */
export function ratingOf(strength: number): number {
  return Math.round(10 * (MEAN_RATING + POINTS_PER_LOG * Math.log(strength))) / 10;
}

/** The variance of one match between these two. It is also how much that match tells about them. */
export function closeness(a: number, b: number): number {
  return (a * b) / ((a + b) * (a + b));
}
