import { deriveSeed, seededRandom } from '../../random.ts';
import type { CrossTable } from '../cross-table.ts';
import { fitStrengths, ratingOf } from '../ratings.ts';
import type { Placing } from '../standings.ts';
import {
  batchOf,
  countDrawn,
  countEntries,
  type Fixture,
  type Format,
  type TournamentPlan,
} from './format.ts';
import { forThePodium } from './rated-first-edition.ts';
import { forEveryRank } from './rated-matchmaker.ts';

/** The ratings are fitted again this many times at most. More rounds would leave cores idle between them. */
const ROUNDS = 16;
const OPENINGS = 50;
/** The streams of the rounds count down from here. */
const STREAM = -100;

/** Spends a budget of matches where they decide most, and ranks by ratings that are fitted to all the results. */
export const rated: Format = {
  seats: 'two or more',
  references: 'listed',
  isBalanced: false,
  parameters: { matches: 'required' },
  hasRatings: true,
  size: ({ matches = 0 }) => matches,
  openings: ({ matches = 0, settings }) => Math.min(OPENINGS, Math.ceil(matches / settings.seats)),

  nextBatch(plan, { batches, results }) {
    const { matches = 0, settings } = plan;
    const { seats } = settings;
    const left = matches - countDrawn(batches);
    if (left <= 0) return null;
    const size = Math.max(
      leastBudget(countEntries(plan), seats),
      seats * Math.ceil(matches / seats / ROUNDS),
    );
    const round = batches.length + 1;
    return batchOf(round, chooseFixtures(plan, results, round, Math.min(left, size)));
  },

  place: (_, { results }) => placeByRating(results),
};

export function placeByRating(results: CrossTable): Placing[] {
  return fitStrengths(results).map((strength) => {
    const rating = ratingOf(strength);
    return { merits: [rating], figures: { rating } };
  });
}

/** With this many matches, every entry plays once from each seat. */
export function leastBudget(entries: number, seats: number): number {
  return seats * Math.ceil(entries / seats);
}

/** Fills each table one seat at a time, with the entry that is worth most there. */
function chooseFixtures(plan: TournamentPlan, results: CrossTable, round: number, size: number): Fixture[] {
  const { seats } = plan.settings;
  const random = seededRandom(plan.seed, STREAM - round);
  const strengths = fitStrengths(results);
  const meetings = strengths.map((_, a) => strengths.map((_, b) => Math.ceil(results.met(a, b) / seats)));
  const matchmaker = (plan.edition === undefined ? forThePodium : forEveryRank)({
    results,
    strengths,
    meetings,
    seats,
    random,
  });

  const fixtures: Fixture[] = [];
  for (let left = size; left > 0; left -= seats) {
    const entries: number[] = [];
    while (entries.length < seats) {
      let [best, most] = [0, -1];
      for (let entry = 0; entry < strengths.length; entry++) {
        if (entries.includes(entry)) continue;
        const worth = matchmaker.worth(entry, entries);
        if (worth > most) [best, most] = [entry, worth];
      }
      entries.push(best);
    }
    const [a, b] = entries;
    // The first round has the first opening. After it, each pairing goes through them all from a place of its own.
    const start =
      round === 1 ? 0 : deriveSeed(plan.seed, Math.min(a, b) * strengths.length + Math.max(a, b)) % OPENINGS;
    fixtures.push({ entries, from: seats * (start + meetings[a][b]), count: Math.min(seats, left) });
    matchmaker.note(entries);
    for (const entry of entries) for (const other of entries) meetings[entry][other]++;
  }
  return fixtures;
}
