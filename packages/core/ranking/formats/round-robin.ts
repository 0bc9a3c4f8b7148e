import { openingsOfPairing } from '../../match/openings.ts';
import type { ContestSettings } from '../../match/settings.ts';
import { deriveSeed } from '../../random.ts';
import { rankTeams } from '../standings.ts';
import type { Format } from './format.ts';
import { drawTables, type Table } from './tables.ts';

/** Everyone plays everyone. No match depends on a result, so all of them are planned at the start. */
export const roundRobin: Format = {
  nextMatches({ game, settings, seed, results, matchesPlanned }) {
    if (matchesPlanned > 0) return [];
    const tables = scheduleTables(results.totals.length, settings, seed);
    // Everyone gets the same openings and deals, so nobody is luckier than another.
    const openings = openingsOfPairing(
      game,
      { ...settings, matchesPerPairing: 2 * countDeals(results.totals.length, settings) },
      seed,
    );
    return tables.map(({ seats, deal }, index) => ({
      seats,
      seed: matchSeed(seed, index),
      opening: openings[deal],
      deal: game.hasChance ? deal : 0,
    }));
  },
  standings: rankTeams,
};

type Size = Pick<ContestSettings, 'seats' | 'matchesPerPairing'>;

/** How many different deals, or openings, a tournament has. Each entry plays each of them from every seat. */
export function countDeals(entries: number, { seats = 2, matchesPerPairing }: Size): number {
  if (seats === 2) return Math.ceil(matchesPerPairing / 2);
  // With each deal, an entry meets `seats - 1` others from each of the seats.
  return seats === 1
    ? matchesPerPairing
    : Math.ceil((matchesPerPairing * (entries - 1)) / (seats * (seats - 1)));
}

/** Every match of a tournament, for any number of seats. */
export function scheduleTables(entries: number, size: Size, seed: number): Table[] {
  const { seats = 2, matchesPerPairing } = size;
  if (seats !== 2) return drawTables(entries, seats, countDeals(entries, size), seed);
  return scheduleMatches([...Array(entries).keys()], matchesPerPairing).map((match) => ({
    seats: match.entries,
    deal: Math.floor(match.number / 2),
  }));
}

export interface Fixture<Entry> {
  /** In seat order. */
  readonly entries: readonly [Entry, Entry];
  /** Among its pairing's matches, from 0. Seats alternate, so 0 and 1 can share an opening. */
  readonly number: number;
}

/** A worker keeps the processes of this many strategies. With more, each change of pairing starts two. */
export const FEW_ENTRIES = 5;

/**
 * Every match between two seats. Everyone first meets everyone from both seats, round by round (the
 * circle method), so that all entries advance together and early standings mean something.
 */
export function scheduleMatches<Entry>(
  entries: readonly Entry[],
  matchesPerPairing: number,
): Fixture<Entry>[] {
  const matches: Fixture<Entry>[] = [];
  for (let from = 0; from < matchesPerPairing; ) {
    const to =
      from === 0 || entries.length <= FEW_ENTRIES ? Math.min(from + 2, matchesPerPairing) : matchesPerPairing;
    for (const [a, b] of pairings(entries.length)) {
      // With an odd count someone has seat 0 once more. Parity shares that edge out evenly.
      const [first, second] =
        ((a + b) % 2 === 1) === a < b ? [entries[a], entries[b]] : [entries[b], entries[a]];
      for (let number = from; number < to; number++) {
        matches.push({ entries: number % 2 === 0 ? [first, second] : [second, first], number });
      }
    }
    from = to;
  }
  return matches;
}

/** Halved to fit a signed column. Archives are verified against it, so it must not change. */
export function matchSeed(tournamentSeed: number, index: number): number {
  return deriveSeed(tournamentSeed, index) >>> 1;
}

function* pairings(count: number): Generator<[number, number]> {
  const circle = count % 2 === 0 ? count - 1 : count;
  for (let round = 0; round < circle; round++) {
    if (circle < count) yield [round, circle];
    for (let step = 1; step <= (circle - 1) / 2; step++) {
      yield [(round + step) % circle, (round - step + circle) % circle];
    }
  }
}
