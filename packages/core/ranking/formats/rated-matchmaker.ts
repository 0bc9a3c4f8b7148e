// Every rank gives points, so a rated tournament's matches go where they do most to put the whole field in order.
// The figures here were chosen in the simulations of bench/9-formats. Changing one needs a new edition.

import { sumOf } from '../../sum.ts';
import type { CrossTable } from '../cross-table.ts';
import { closeness, PRIOR_WINS } from '../ratings.ts';

/** What is known as a round is drawn. `meetings` also counts the tables that are chosen meanwhile. */
export interface RatingsSoFar {
  readonly results: CrossTable;
  readonly strengths: readonly number[];
  readonly meetings: readonly (readonly number[])[];
  readonly seats: number;
  random(): number;
}

export interface Matchmaker {
  /** What it is worth to seat this entry beside those. */
  worth(entry: number, seated: readonly number[]): number;
  /** Is told of each table that is chosen. */
  note(entries: readonly number[]): void;
}

/** How much the line under third place matters, beside an entry's place among all the others. */
const PODIUM = 0.27;
/** No number of matches parts two entries that are this close. It is a variance, in log-odds. */
const TOO_CLOSE = 0.01;
/** How much less a meeting is worth for each earlier one: always, and for each unit of `quirksOf`. */
const STALENESS = { least: 0.4, perQuirk: 8 };
/** Chance breaks near ties between tables, so that the field does not fall into cliques. */
const JITTER = 0.02;

/** The height of a normal curve with that variance, at this distance from its middle. */
const overlap = (gap: number, variance: number): number =>
  Math.exp(-(gap * gap) / (2 * variance)) / Math.sqrt(variance);

/** Prefers the entries that are most likely to be out of order, and opponents that are close to them and new. */
export function forEveryRank({
  results,
  strengths: fitted,
  meetings,
  seats,
  random,
}: RatingsSoFar): Matchmaker {
  const { length } = fitted;
  const knownOf = (strengths: readonly number[]): number[] =>
    strengths.map(
      (own, a) => PRIOR_WINS / 2 + sumOf(strengths, (other, b) => results.met(a, b) * closeness(own, other)),
    );

  // A few results exaggerate the differences, so the ratings are pulled together by as much as luck explains.
  const noise = knownOf(fitted).map((known) => 1 / known);
  const seen = sumOf(fitted, (strength) => Math.log(strength) ** 2) / length;
  const spread = Math.max(seen / 10, seen - sumOf(noise, (each) => each) / length, 1e-6);
  const logs = fitted.map((strength, entry) => (Math.log(strength) * spread) / (spread + noise[entry]));
  const strengths = logs.map(Math.exp);
  const known = knownOf(strengths);
  const doubts = known.map((each) => 1 / (each + 1 / spread));

  const [third = 0, fourth = third] = logs.toSorted((a, b) => b - a).slice(2);
  const stakes = logs.map(
    (own, a) =>
      sumOf(logs, (other, b) => (a === b ? 0 : overlap(own - other, doubts[a] + doubts[b] + TOO_CLOSE))) /
        length +
      PODIUM * overlap(own - (third + fourth) / 2, 1.5 * doubts[a] + TOO_CLOSE),
  );
  // An error shrinks as the root of what is known, so this is what one more match takes off it.
  const needOf = (entry: number): number => stakes[entry] / (known[entry] * Math.sqrt(known[entry]));
  const needs = stakes.map((_, entry) => needOf(entry));
  const staleness = STALENESS.least + STALENESS.perQuirk * quirksOf(results, fitted);

  return {
    worth(entry, seated) {
      let [need, fit] = [needs[entry], 1 + JITTER * random()];
      for (const other of seated) {
        need += needs[other];
        fit *= closeness(strengths[entry], strengths[other]) / (1 + staleness * meetings[entry][other]);
      }
      return need * fit;
    },
    note(entries) {
      for (const entry of entries) {
        for (const other of entries)
          if (other !== entry) known[entry] += seats * closeness(strengths[entry], strengths[other]);
        needs[entry] = needOf(entry);
      }
    },
  };
}

/**
 * How far pairings stray from what the ratings predict, beyond luck, as a variance in log-odds. Where some teams
 * beat stronger ones, as rock beats scissors, a second meeting says little about the rest of the field.
 */
function quirksOf(results: CrossTable, strengths: readonly number[]): number {
  let [excess, weight] = [0, 0];
  for (const [a, own] of strengths.entries())
    for (const [b, other] of strengths.entries()) {
      const met = a < b ? results.met(a, b) : 0;
      const surprise = results.wins[a][b] + results.draws[a][b] / 2 - (met * own) / (own + other);
      const variance = closeness(own, other);
      if (met > 0) excess += surprise ** 2 - met * variance;
      weight += met * (met - 1) * variance ** 2;
    }
  // Each rating was fitted to these very results, and so has taken up about one pairing's luck.
  const fittedAway = sumOf(strengths, (_, a) => {
    const met = strengths
      .map((other, b) => results.met(a, b) * closeness(strengths[a], other))
      .filter(Boolean);
    return sumOf(met, (each) => each) / (met.length || 1);
  });
  return weight === 0 ? 0 : Math.max(0, (excess + fittedAway) / weight);
}
