import type { Result } from '../match/record.ts';

export interface Score {
  wins: number;
  draws: number;
  losses: number;
}

/** Scores are added up as whole millionths, so that their sum does not depend on the order of the results. */
const MILLION = 1e6;

/** The results so far between every two entries, each known by its index. */
export class CrossTable {
  /** `wins[a][b]` is how often `a` finished ahead of `b`. */
  readonly wins: number[][];
  readonly draws: number[][];
  /** A match is won by a seat that is first alone, and drawn by those that share first place. */
  readonly totals: Score[];
  /** The sums of each entry's places and scores. Seats that tie share their places equally. */
  readonly sums: { places: number; millionths: bigint }[];

  constructor(size: number) {
    const zeros = (): number[][] => Array.from({ length: size }, () => new Array(size).fill(0));
    this.wins = zeros();
    this.draws = zeros();
    this.totals = Array.from({ length: size }, () => ({ wins: 0, draws: 0, losses: 0 }));
    this.sums = Array.from({ length: size }, () => ({ places: 0, millionths: 0n }));
  }

  copy(): CrossTable {
    return Object.assign(new CrossTable(0), structuredClone(this));
  }

  /** A copy of the grids, with rows and columns in this order. */
  inOrder(indexes: readonly number[]): { wins: number[][]; draws: number[][] } {
    const reorder = (grid: number[][]): number[][] => indexes.map((a) => indexes.map((b) => grid[a][b]));
    return { wins: reorder(this.wins), draws: reorder(this.draws) };
  }

  /** Counts `times` matches between the same seats that ended alike. */
  add(seats: readonly number[], result: Result, times = 1): void {
    const { winner, scores } = result;
    const ranks = ranksOf(result);
    for (const [seat, entry] of seats.entries()) {
      this.totals[entry][
        winner === seat ? 'wins' : ranks[seat] === 1 && seats.length > 1 ? 'draws' : 'losses'
      ] += times;
      this.sums[entry].places += times * sharedPlace(ranks, seat);
      if (scores?.length)
        this.sums[entry].millionths += BigInt(times) * BigInt(Math.round(scores[seat] * MILLION));
      for (const [other, rival] of seats.entries()) {
        if (other !== seat && ranks[seat] <= ranks[other])
          (ranks[seat] < ranks[other] ? this.wins : this.draws)[entry][rival] += times;
      }
    }
  }

  played(entry: number): number {
    const { wins, draws, losses } = this.totals[entry];
    return wins + draws + losses;
  }

  /** These two are `undefined` until the entry has played. */
  meanScore(entry: number): number | undefined {
    return this.played(entry) === 0
      ? undefined
      : Number(this.sums[entry].millionths) / (MILLION * this.played(entry));
  }

  meanPlace(entry: number): number | undefined {
    return this.played(entry) === 0 ? undefined : this.sums[entry].places / this.played(entry);
  }
}

/** A plain game's result has no ranks, and in the database it has an empty list of them. */
export function ranksOf({ winner, ranks }: Result): readonly number[] {
  return ranks?.length ? ranks : [winner === 1 ? 2 : 1, winner === 0 ? 2 : 1];
}

/** Two seats that are both second each have the place 2.5. */
export function sharedPlace(ranks: readonly number[], seat: number): number {
  return ranks[seat] + (ranks.filter((rank) => rank === ranks[seat]).length - 1) / 2;
}
