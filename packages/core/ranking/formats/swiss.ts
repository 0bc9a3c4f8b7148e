import { compareMerits, type Placing } from '../standings.ts';
import { type Draw, drawOf, type Field, type Format, type Played } from './format.ts';
import { BYE, chooseFromCircle, type Pair, pairLookingAhead, pairNeighbours } from './swiss-pairing.ts';

/**
 * In each round, entries with about the same results meet. A pairing gives 1 to its winner, or a half to each, and a
 * bye gives 1. Nobody meets the same opponent twice, or has a second bye.
 */
export const swiss: Format = {
  seats: 'two',
  references: 'none',
  isBalanced: false,
  ranksByPairings: true,
  size: (field) =>
    countRounds(field) * Math.floor(field.seeding.length / 2) * field.settings.matchesPerPairing,
  openings: ({ settings }) => Math.ceil(settings.matchesPerPairing / 2),

  nextDraw(field, played) {
    const round = played.draws.length + 1;
    if (round > countRounds(field)) return null;
    const met = new Set(
      played.draws.flatMap((draw) => pairsOf(field, draw)).flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]),
    );
    const isNew = (a: number, b: number): boolean => !met.has(`${a} ${b}`);
    const order = round === 1 ? fold(field.seeding) : byResults(field, played);
    const isLong = countRounds(field) > Math.ceil(order.length / 2);
    const roundsAfter = countRounds(field) - round;
    const pairs = !isLong
      ? pairNeighbours(order, isNew)
      : (field.edition !== undefined && pairLookingAhead(order, isNew, roundsAfter)) ||
        chooseFromCircle(order, isNew);
    const count = field.settings.matchesPerPairing;
    const fixtures = pairs
      .filter((pair) => !pair.includes(BYE))
      // With an odd count of matches, the entry that has had seat 0 less often gets it.
      .map((pair) => pair.toSorted((a, b) => timesFirst(played, a) - timesFirst(played, b)))
      .map((entries) => ({ entries, from: 0, count }));
    return drawOf(round, fixtures);
  },

  place(field, { draws, results }) {
    const { settings } = field;
    const pairs = draws
      .flatMap((draw) => pairsOf(field, draw))
      .filter(([a, b]) => b === BYE || results.met(a, b) >= settings.matchesPerPairing);
    const points = field.seeding.map(() => 0);
    for (const [a, b] of pairs) {
      const lead = b === BYE ? 1 : results.lead(a, b, settings);
      points[a] += (1 + lead) / 2;
      if (b !== BYE) points[b] += (1 - lead) / 2;
    }
    const buchholz = points.map(() => 0);
    for (const [a, b] of pairs) {
      // A bye counts as an opponent with the entry's own points, so that it is neither a gift nor a penalty.
      buchholz[a] += points[b === BYE ? a : b];
      if (b !== BYE) buchholz[b] += points[a];
    }
    return points.map((pairingPoints, entry): Placing => {
      const { wins, draws: drawn } = results.totals[entry];
      const mean =
        settings.rankBy === 'score' ? results.meanScore(entry) : (wins + drawn / 2) / results.played(entry);
      return {
        merits: [pairingPoints, buchholz[entry], mean || 0],
        figures: { pairingPoints, buchholz: buchholz[entry] },
      };
    });
  },
};

/** By default it has two rounds more than a knockout. It ends early if everyone has met. */
export function countRounds({ rounds, seeding: { length } }: Pick<Field, 'rounds' | 'seeding'>): number {
  return Math.min(rounds ?? Math.ceil(Math.log2(length)) + 2, length - 1 + (length % 2));
}

/** The entry that sits this round out, as a list of one or none. */
export function byeOf({ seeding }: Field, { fixtures }: Draw): number[] {
  const playing = new Set(fixtures.flatMap(({ entries }) => entries));
  return seeding.filter((entry) => !playing.has(entry));
}

function pairsOf(field: Field, draw: Draw): Pair[] {
  return [
    ...draw.fixtures.map(({ entries: [a, b] }): Pair => [a, b]),
    ...byeOf(field, draw).map((entry): Pair => [entry, BYE]),
  ];
}

function timesFirst({ draws }: Played, entry: number): number {
  return draws.filter(({ fixtures }) => fixtures.some(({ entries }) => entries[0] === entry)).length;
}

/** Puts each seed of the top half beside one of the bottom half, so that the best do not meet at once. */
function fold(seeding: readonly number[]): number[] {
  const half = Math.floor(seeding.length / 2);
  return [
    ...seeding.slice(0, half).flatMap((entry, at) => [entry, seeding[half + at]]),
    ...seeding.slice(2 * half),
  ];
}

/** The standings so far. The sort is stable, so equals stay in the order of their seeds. */
function byResults(field: Field, played: Played): number[] {
  const placings = swiss.place(field, played);
  return field.seeding.toSorted((a, b) => compareMerits(placings[a], placings[b]));
}
