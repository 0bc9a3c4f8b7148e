// How the first edition chose a rated tournament's tables. Stored tournaments are verified against it, so it must not change.
import type { CrossTable } from '../cross-table.ts';
import { closeness, PRIOR_WINS } from '../ratings.ts';
import type { Matchmaker, RatingsSoFar } from './rated-matchmaker.ts';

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

/** Prefers the entry that is most owed a match, and opponents that are close to it, owed one too, and new to it. */
export function forThePodium({ results, strengths, meetings, seats, random }: RatingsSoFar): Matchmaker {
  const shares = sharesOf(results, strengths);
  const tables = strengths.map((_, entry) => results.played(entry) / seats);
  return {
    worth(entry, seated) {
      const owed = tables[entry] === 0 ? NEVER_PLAYED : shares[entry] / tables[entry];
      let worth = owed * (1 + JITTER * random());
      for (const other of seated)
        worth *= closeness(strengths[entry], strengths[other]) / (1 + STALENESS * meetings[entry][other]);
      return worth;
    },
    note(entries) {
      for (const entry of entries) tables[entry]++;
    },
  };
}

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
