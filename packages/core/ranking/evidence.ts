import type { Result } from '../match/record.ts';
import { ranksOf, sharedPlace } from './cross-table.ts';
import { countEntries, type TournamentPlan } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { type Measure, rankedBy } from './standings.ts';

/** What an entry's matches against one rival show. Where they cannot be told apart by rival, it is all of its matches. */
export interface Sample {
  readonly rival: number;
  readonly matches: number;
  /** The sum of what those matches were worth to it. */
  readonly worth: number;
  /** The matches that do not repeat another, move for move. */
  readonly distinct: number;
  /** An observation is the mean worth of one opening, or one deal, from every seat. These are their count and sums. */
  readonly observations: number;
  readonly sum: number;
  readonly squares: number;
}

const [MATCHES, WORTH, DISTINCT, OBSERVATIONS, SUM, SQUARES, COLUMNS] = [0, 1, 2, 3, 4, 5, 6];

/** How much a tournament's results vary. Its memory does not grow with the number of matches. */
export class Evidence {
  /** The sum of the squared worths of single matches. */
  squares = 0;
  readonly #settings: Measure;
  /** How many samples each entry has. */
  readonly #width: number;
  readonly #cells: Float64Array;
  /** The observations that some seat has yet to be played from. */
  readonly #partial = new Map<string, { matches: number; worth: number }>();

  constructor(plan: TournamentPlan) {
    this.#settings = plan.settings;
    const isByRival = !FORMATS[plan.format].isBalanced || plan.settings.seats === 2;
    this.#width = isByRival ? countEntries(plan) : 1;
    this.#cells = new Float64Array(countEntries(plan) * this.#width * COLUMNS);
  }

  /** `luck` is the same for matches that have the same opening and the same deal. */
  add(seats: readonly number[], result: Result, luck: string | number, isRepeat: boolean): void {
    for (const [seat, entry] of seats.entries()) {
      const worth = worthOf(result, seat, this.#settings);
      const rivals = this.#width === 1 ? [0] : seats.filter((rival) => rival !== entry);
      for (const rival of rivals) this.#count(entry * this.#width + rival, worth, luck, isRepeat);
    }
  }

  #count(sample: number, worth: number, luck: string | number, isRepeat: boolean): void {
    const [cells, at] = [this.#cells, sample * COLUMNS];
    cells[at + MATCHES]++;
    cells[at + WORTH] += worth;
    cells[at + DISTINCT] += Number(!isRepeat);
    this.squares += worth * worth;

    const key = `${sample} ${luck}`;
    const before = this.#partial.get(key) ?? { matches: 0, worth: 0 };
    const now = { matches: before.matches + 1, worth: before.worth + worth };
    if (now.matches < this.#settings.seats) {
      this.#partial.set(key, now);
      return;
    }
    this.#partial.delete(key);
    const mean = now.worth / now.matches;
    cells[at + OBSERVATIONS]++;
    cells[at + SUM] += mean;
    cells[at + SQUARES] += mean * mean;
  }

  samplesOf(entry: number): Sample[] {
    const samples: Sample[] = [];
    const cells = this.#cells;
    for (let rival = 0; rival < this.#width; rival++) {
      const at = (entry * this.#width + rival) * COLUMNS;
      if (cells[at + MATCHES] === 0) continue;
      samples.push({
        rival,
        matches: cells[at + MATCHES],
        worth: cells[at + WORTH],
        distinct: cells[at + DISTINCT],
        observations: cells[at + OBSERVATIONS],
        sum: cells[at + SUM],
        squares: cells[at + SQUARES],
      });
    }
    return samples;
  }
}

/** What a match adds to the figure that ranks. */
function worthOf(result: Result, seat: number, settings: Measure): number {
  if (rankedBy(settings) === 'score') return Number(result.scores?.[seat]);
  if (rankedBy(settings) === 'place') return -sharedPlace(ranksOf(result), seat);
  return result.winner === null ? settings.drawWorth : Number(result.winner === seat);
}
