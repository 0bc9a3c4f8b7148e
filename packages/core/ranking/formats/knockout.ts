import {
  type Batch,
  batchOf,
  countDrawn,
  type Format,
  type Pairing,
  type ResultsSoFar,
  type TournamentPlan,
} from './format.ts';

/** A level pairing plays one more opening from both seats, up to this many. Then the higher seed goes through. */
export const EXTRA_OPENINGS = 5;

/** The loser of each pairing is out. Entries that go out in the same round share a rank. */
export const knockout: Format = {
  seats: 'two',
  references: 'none',
  isBalanced: false,
  revealedLast: 2,
  pairings: { shownAs: 'bracket', byRound: bracketOf },
  extraOpenings: EXTRA_OPENINGS,
  size: ({ seeding, settings }, batches) =>
    (seeding.length - 1) * settings.matchesPerPairing +
    countDrawn(batches.filter(({ fixtures }) => fixtures[0].from > 0)),
  openings: ({ settings }) => Math.ceil(settings.matchesPerPairing / 2),

  nextBatch(plan, played) {
    const rounds = bracketOf(plan, played);
    const index = rounds.findIndex((pairings) => pairings.some(({ through }) => through === null));
    if (index < 0) return null;
    const usual = plan.settings.matchesPerPairing;
    const fixtures = rounds[index]
      .filter(({ through }) => through === null)
      .map(({ entries, matches }) => ({
        entries: bySeed(plan, entries as readonly number[]),
        ...(matches === 0 ? { from: 0, count: usual } : { from: matches + (usual % 2), count: 2 }),
      }));
    return batchOf(index + 1, fixtures);
  },

  place(plan, played) {
    const rounds = bracketOf(plan, played);
    const lasted = plan.seeding.map(() => rounds.length);
    for (const [round, pairings] of rounds.entries())
      for (const { entries, through } of pairings)
        for (const entry of entries)
          if (entry !== null && through !== null && entry !== through) lasted[entry] = round;
    return lasted.map((round) => ({ merits: [round] }));
  },
};

/** The pairings of each round, from the first to the final. */
export function bracketOf(plan: TournamentPlan, { batches, results, isOver }: ResultsSoFar): Pairing[][] {
  const { seeding, settings } = plan;
  const rounds: Pairing[][] = [];
  let places = seedOrder(seeding.length).map((seed): number | null => seeding[seed] ?? null);
  for (let round = 1; places.length > 1; round++) {
    const fixturesOf = (wanted: number): Batch['fixtures'] =>
      batches.filter((batch) => batch.round === wanted).flatMap(({ fixtures }) => fixtures);
    const drawn = Map.groupBy(fixturesOf(round), ({ entries }) => Math.min(...entries));
    const wentOn = new Set(fixturesOf(round + 1).flatMap(({ entries }) => entries));
    const pairingOf = (a: number | null, b: number | null): Pairing => {
      const entries = [a, b] as const;
      if (a === null || b === null) {
        const resting = round === 1 ? a : null;
        return { entries, matches: 0, winner: resting, through: resting, note: round === 1 ? 'bye' : null };
      }
      const fixtures = drawn.get(Math.min(a, b)) ?? [];
      const matches = fixtures.reduce((sum, { count }) => sum + count, 0);
      const lead = results.lead(a, b, settings);
      const isSpent = fixtures.length > EXTRA_OPENINGS || wentOn.size > 0 || isOver;
      const isDecided = matches > 0 && results.met(a, b) === matches && (lead !== 0 || isSpent);
      const winner = !isDecided ? null : lead === 0 ? bySeed(plan, [a, b])[0] : lead > 0 ? a : b;
      const through = [a, b].find((entry) => wentOn.has(entry)) ?? winner;
      const noteOf = (): Pairing['note'] => {
        if (winner !== null && winner !== through) return 'rejudged';
        if (winner !== null && lead === 0) return 'seed';
        return matches > settings.matchesPerPairing ? 'extended' : null;
      };
      return { entries, matches, winner, through, note: noteOf() };
    };
    const pairings = Array.from({ length: places.length / 2 }, (_, at) =>
      pairingOf(places[2 * at], places[2 * at + 1]),
    );
    rounds.push(pairings);
    places = pairings.map(({ through }) => through);
  }
  return rounds;
}

function bySeed({ seeding }: TournamentPlan, entries: readonly number[]): number[] {
  return entries.toSorted((a, b) => seeding.indexOf(a) - seeding.indexOf(b));
}

/** The seeds down the bracket, from 0: the best meets the worst, and the best two can meet only in the final. */
function seedOrder(entries: number): number[] {
  let order = [0];
  while (order.length < entries)
    order = order.flatMap((seed, _, { length }) => [seed, 2 * length - 1 - seed]);
  return order;
}
