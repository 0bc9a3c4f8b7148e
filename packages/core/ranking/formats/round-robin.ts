import { openingsOfPairing } from '../../match/openings.ts';
import { deriveSeed } from '../../random.ts';
import { rankTeams } from '../standings.ts';
import type { Format } from './format.ts';

/** Everyone plays everyone. No match depends on a result, so all of them are planned at the start. */
export const roundRobin: Format = {
  nextMatches({ game, settings, seed, results, matchesPlanned }) {
    if (matchesPlanned > 0) return [];
    // Every pairing gets the same openings, so none is luckier than another.
    const openings = openingsOfPairing(game, settings, seed);
    return scheduleMatches([...results.totals.keys()], settings.matchesPerPairing).map(
      ({ entries, number }, index) => ({
        seats: entries,
        seed: matchSeed(seed, index),
        opening: openings[Math.floor(number / 2)],
      }),
    );
  },
  standings: rankTeams,
};

export interface Fixture<Entry> {
  /** In seat order. */
  readonly entries: readonly [Entry, Entry];
  /** Among its pairing's matches, from 0. Seats alternate, so 0 and 1 can share an opening. */
  readonly number: number;
}

/** A worker keeps the processes of this many strategies. With more, each change of pairing starts two. */
export const FEW_ENTRIES = 5;

/**
 * Every match of a tournament. Everyone first meets everyone from both seats, round by round (the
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
