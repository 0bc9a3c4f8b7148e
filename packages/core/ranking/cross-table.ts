import type { Seat } from '../game/game.ts';

export interface Score {
  wins: number;
  draws: number;
  losses: number;
}

/** The results so far between every two entries, each known by its index. */
export class CrossTable {
  /** `wins[a][b]` is how often `a` beat `b`. */
  readonly wins: number[][];
  readonly draws: number[][];
  readonly totals: Score[];

  constructor(size: number) {
    const zeros = (): number[][] => Array.from({ length: size }, () => new Array(size).fill(0));
    this.wins = zeros();
    this.draws = zeros();
    this.totals = Array.from({ length: size }, () => ({ wins: 0, draws: 0, losses: 0 }));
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
  add(seats: readonly number[], winner: Seat | null, times = 1): void {
    const [a, b] = winner === 1 ? [seats[1], seats[0]] : seats;
    if (winner === null) {
      this.draws[a][b] += times;
      this.draws[b][a] += times;
      this.totals[a].draws += times;
      this.totals[b].draws += times;
    } else {
      this.wins[a][b] += times;
      this.totals[a].wins += times;
      this.totals[b].losses += times;
    }
  }
}
