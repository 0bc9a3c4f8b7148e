import type { EntryIndex } from '../ids.ts';
import type { Result } from '../match/record.ts';
import type { ContestSettings } from '../match/settings.ts';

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

  /** Between two seats with scores, the sum of `a`'s against `b`, under the key `a b`. */
  readonly scored = new Map<string, bigint>();

  readonly disqualified: readonly EntryIndex[];
  /** The matches in which no disqualified entry played. It is `null` if there is no such entry. */
  readonly amongOthers: CrossTable | null;

  constructor(size: number, disqualified: readonly EntryIndex[] = []) {
    const zeros = (): number[][] => Array.from({ length: size }, () => new Array(size).fill(0));
    this.wins = zeros();
    this.draws = zeros();
    this.totals = Array.from({ length: size }, () => ({ wins: 0, draws: 0, losses: 0 }));
    this.sums = Array.from({ length: size }, () => ({ places: 0, millionths: 0n }));
    this.disqualified = disqualified;
    this.amongOthers = disqualified.length === 0 ? null : new CrossTable(size);
  }

  copy(): CrossTable {
    return Object.assign(new CrossTable(0), structuredClone(this), {
      amongOthers: this.amongOthers?.copy() ?? null,
    });
  }

  hasDisqualified(seats: readonly EntryIndex[]): boolean {
    return seats.some((entry) => this.disqualified.includes(entry));
  }

  /** A copy of the grids, with rows and columns in this order. */
  inOrder(indexes: readonly EntryIndex[]): { wins: number[][]; draws: number[][] } {
    const reorder = (grid: number[][]): number[][] => indexes.map((a) => indexes.map((b) => grid[a][b]));
    return { wins: reorder(this.wins), draws: reorder(this.draws) };
  }

  /** Counts `times` matches between the same seats that ended alike. */
  add(seats: readonly EntryIndex[], result: Result, times = 1): void {
    if (!this.hasDisqualified(seats)) this.amongOthers?.add(seats, result, times);
    const { winner, scores } = result;
    const ranks = ranksOf(result);
    for (const [seat, entry] of seats.entries()) {
      this.totals[entry][
        winner === seat ? 'wins' : ranks[seat] === 1 && seats.length > 1 ? 'draws' : 'losses'
      ] += times;
      this.sums[entry].places += times * sharedPlace(ranks, seat);
      if (scores?.length) {
        const millionths = BigInt(times) * BigInt(Math.round(scores[seat] * MILLION));
        this.sums[entry].millionths += millionths;
        const key = `${entry} ${seats[1 - seat]}`;
        if (seats.length === 2) this.scored.set(key, (this.scored.get(key) ?? 0n) + millionths);
      }
      for (const [other, rival] of seats.entries()) {
        if (rival !== entry && ranks[seat] <= ranks[other])
          (ranks[seat] < ranks[other] ? this.wins : this.draws)[entry][rival] += times;
      }
    }
  }

  played(entry: EntryIndex): number {
    const { wins, draws, losses } = this.totals[entry];
    return wins + draws + losses;
  }

  /** How many matches these two have both played in. */
  met(a: EntryIndex, b: EntryIndex): number {
    return this.wins[a][b] + this.wins[b][a] + this.draws[a][b];
  }

  /** What decides a pairing for `a`: its wins, or its total score in a game that is ranked by score. */
  figureAgainst(a: EntryIndex, b: EntryIndex, { rankBy }: Pick<ContestSettings, 'rankBy'>): number {
    return rankBy === 'score' ? Number(this.scored.get(`${a} ${b}`) ?? 0n) / MILLION : this.wins[a][b];
  }

  /** Gives 1 if `a` leads its pairing with `b`, -1 if `b` does, and 0 if they are level. */
  lead(a: EntryIndex, b: EntryIndex, measure: Pick<ContestSettings, 'rankBy'>): number {
    return Math.sign(this.figureAgainst(a, b, measure) - this.figureAgainst(b, a, measure));
  }

  /** These two are `undefined` until the entry has played. */
  meanScore(entry: EntryIndex): number | undefined {
    return this.played(entry) === 0
      ? undefined
      : Number(this.sums[entry].millionths) / (MILLION * this.played(entry));
  }

  meanPlace(entry: EntryIndex): number | undefined {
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
