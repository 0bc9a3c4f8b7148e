import { deriveSeed, seededRandom } from '../../random.ts';
import type { CrossTable } from '../cross-table.ts';
import { closeness, fitStrengths, PRIOR_WINS, ratingOf } from '../ratings.ts';
import type { Placing } from '../standings.ts';
import { countDrawn, countEntries, drawOf, type Field, type Fixture, type Format } from './format.ts';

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
  size: ({ matches = 0 }) => matches,
  openings: ({ matches = 0, settings }) => Math.min(OPENINGS, Math.ceil(matches / (settings.seats ?? 2))),

  nextDraw(field, { draws, results }) {
    const { matches = 0, settings } = field;
    const { seats = 2 } = settings;
    const left = matches - countDrawn(draws);
    if (left <= 0) return null;
    const size = Math.max(
      leastBudget(countEntries(field), seats),
      seats * Math.ceil(matches / seats / ROUNDS),
    );
    const round = draws.length + 1;
    return drawOf(round, chooseFixtures(field, results, round, Math.min(left, size)));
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
export function leastBudget(entries: number, seats = 2): number {
  return seats * Math.ceil(entries / seats);
}

/** Each table is the entry that is most owed a match, with opponents that are close to it, owed one too, and new to it. */
function chooseFixtures(
  { seed, settings }: Field,
  results: CrossTable,
  round: number,
  size: number,
): Fixture[] {
  const { seats = 2 } = settings;
  const random = seededRandom(seed, STREAM - round);
  const strengths = fitStrengths(results);
  const shares = sharesOf(results, strengths);
  const tables = strengths.map((_, entry) => results.played(entry) / seats);
  const meetings = strengths.map((_, a) => strengths.map((_, b) => Math.ceil(results.met(a, b) / seats)));
  const owed = (entry: number): number =>
    tables[entry] === 0 ? NEVER_PLAYED : shares[entry] / tables[entry];

  const fixtures: Fixture[] = [];
  for (let left = size; left > 0; left -= seats) {
    const entries: number[] = [];
    while (entries.length < seats) {
      let [best, most] = [0, -1];
      for (let entry = 0; entry < strengths.length; entry++) {
        if (entries.includes(entry)) continue;
        let worth = owed(entry) * (1 + JITTER * random());
        for (const other of entries)
          worth *= closeness(strengths[entry], strengths[other]) / (1 + STALENESS * meetings[entry][other]);
        if (worth > most) [best, most] = [entry, worth];
      }
      entries.push(best);
    }
    const [a, b] = entries;
    // The first round has the first opening. After it, each pairing goes through them all from a place of its own.
    const start =
      round === 1 ? 0 : deriveSeed(seed, Math.min(a, b) * strengths.length + Math.max(a, b)) % OPENINGS;
    fixtures.push({ entries, from: seats * (start + meetings[a][b]), count: Math.min(seats, left) });
    for (const entry of entries) {
      tables[entry]++;
      for (const other of entries) meetings[entry][other]++;
    }
  }
  return fixtures;
}

const NEVER_PLAYED = 1e9;
/** Chance breaks near ties between tables, so that the field does not fall into cliques. */
const JITTER = 0.2;
/** How much less a meeting is worth for each earlier one. It keeps one awkward opponent from deciding a rating. */
const STALENESS = 0.7;
/** Every entry gets at least this share of the mean number of matches, since its rank is its grade too. */
const LEAST_SHARE = 0.25;
/** How much the lines under first, second and third place matter. */
const LINES = [0.6, 0.2, 1];
/** No number of matches tells an entry from a line that is closer than this, in log-odds. */
const TOO_CLOSE = 0.06;

/** How many matches each entry deserves. Telling it from a line takes matches as the inverse square of its distance. */
function sharesOf(results: CrossTable, strengths: readonly number[]): number[] {
  const logs = strengths.map(Math.log).sort((a, b) => b - a);
  const lines = LINES.slice(0, logs.length - 1).map((weight, place) => ({
    weight,
    at: (logs[place] + logs[place + 1]) / 2,
  }));
  const shares = strengths.map((own, entry) => {
    const known = strengths.reduce(
      (sum, other, rival) => sum + results.met(entry, rival) * closeness(own, other),
      2 * PRIOR_WINS * closeness(own, 1),
    );
    // It may be nearer than it seems, by about one standard error.
    const doubt = 0.8 / Math.sqrt(known);
    const gapTo = (at: number): number => Math.max(0, Math.abs(Math.log(own) - at) - doubt);
    return lines.reduce((sum, { weight, at }) => sum + weight / (gapTo(at) ** 2 + TOO_CLOSE ** 2), 0);
  });
  const least = (LEAST_SHARE * shares.reduce((sum, share) => sum + share, 0)) / shares.length;
  return shares.map((share) => Math.max(least, share));
}
