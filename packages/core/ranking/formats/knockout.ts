import { countDrawn, type Draw, drawOf, type Field, type Format, type Played } from './format.ts';

/** A level pairing plays one more opening from both seats, up to this many. Then the higher seed goes through. */
export const EXTRA_OPENINGS = 5;

/** A pairing in the bracket. */
export interface Tie {
  /** An entry is `null` until it is known. In the first round, the second is `null` for a bye. */
  readonly entries: readonly [number | null, number | null];
  /** How many matches have been drawn for it. */
  readonly matches: number;
  /** The entry that its results put through, once they are all in. */
  readonly winner: number | null;
  /** The entry that went on. It differs from `winner` only after a rejudge, since later rounds stand as they were played. */
  readonly through: number | null;
}

/** The loser of each pairing is out. Entries that go out in the same round share a rank. */
export const knockout: Format = {
  seats: 'two',
  references: 'none',
  isBalanced: false,
  ranksByPairings: true,
  extraOpenings: EXTRA_OPENINGS,
  size: ({ seeding, settings }, draws) =>
    (seeding.length - 1) * settings.matchesPerPairing +
    countDrawn(draws.filter(({ fixtures }) => fixtures[0].from > 0)),
  openings: ({ settings }) => Math.ceil(settings.matchesPerPairing / 2),

  nextDraw(field, played) {
    const rounds = bracketOf(field, played);
    const index = rounds.findIndex((ties) => ties.some(({ through }) => through === null));
    if (index < 0) return null;
    const usual = field.settings.matchesPerPairing;
    const fixtures = rounds[index]
      .filter(({ through }) => through === null)
      .map(({ entries, matches }) => ({
        entries: bySeed(field, entries as readonly number[]),
        ...(matches === 0 ? { from: 0, count: usual } : { from: matches + (usual % 2), count: 2 }),
      }));
    return drawOf(index + 1, fixtures);
  },

  place(field, played) {
    const rounds = bracketOf(field, played);
    const lasted = field.seeding.map(() => rounds.length);
    for (const [round, ties] of rounds.entries())
      for (const { entries, through } of ties)
        for (const entry of entries)
          if (entry !== null && through !== null && entry !== through) lasted[entry] = round;
    return lasted.map((round) => ({ merits: [round] }));
  },
};

/** The pairings of each round, from the first to the final. */
export function bracketOf(field: Field, { draws, results, isOver }: Played): Tie[][] {
  const { seeding, settings } = field;
  const rounds: Tie[][] = [];
  let places = seedOrder(seeding.length).map((seed): number | null => seeding[seed] ?? null);
  for (let round = 1; places.length > 1; round++) {
    const fixturesOf = (wanted: number): Draw['fixtures'] =>
      draws.filter((draw) => draw.round === wanted).flatMap(({ fixtures }) => fixtures);
    const drawn = Map.groupBy(fixturesOf(round), ({ entries }) => Math.min(...entries));
    const wentOn = new Set(fixturesOf(round + 1).flatMap(({ entries }) => entries));
    const tieOf = (a: number | null, b: number | null): Tie => {
      const entries = [a, b] as const;
      if (a === null || b === null) {
        const resting = round === 1 ? a : null;
        return { entries, matches: 0, winner: resting, through: resting };
      }
      const fixtures = drawn.get(Math.min(a, b)) ?? [];
      const matches = fixtures.reduce((sum, { count }) => sum + count, 0);
      const lead = results.lead(a, b, settings);
      const isSpent = fixtures.length > EXTRA_OPENINGS || wentOn.size > 0 || isOver;
      const isDecided = matches > 0 && results.met(a, b) === matches && (lead !== 0 || isSpent);
      const winner = !isDecided ? null : lead === 0 ? bySeed(field, [a, b])[0] : lead > 0 ? a : b;
      return { entries, matches, winner, through: [a, b].find((entry) => wentOn.has(entry)) ?? winner };
    };
    const ties = Array.from({ length: places.length / 2 }, (_, at) =>
      tieOf(places[2 * at], places[2 * at + 1]),
    );
    rounds.push(ties);
    places = ties.map(({ through }) => through);
  }
  return rounds;
}

function bySeed({ seeding }: Field, entries: readonly number[]): number[] {
  return entries.toSorted((a, b) => seeding.indexOf(a) - seeding.indexOf(b));
}

/** The seeds down the bracket, from 0: the best meets the worst, and the best two can meet only in the final. */
function seedOrder(entries: number): number[] {
  let order = [0];
  while (order.length < entries)
    order = order.flatMap((seed, _, { length }) => [seed, 2 * length - 1 - seed]);
  return order;
}
