import type { ContestSettings } from '../../match/settings.ts';
import { placeByResults } from '../standings.ts';
import { countEntries, type Format, type Matchup } from './format.ts';
import { drawMatchups } from './ring.ts';

/** Everyone plays everyone. No match depends on a result, so there is one batch. */
export const roundRobin: Format = {
  seats: 'any',
  references: 'listed',
  isBalanced: true,
  meetsEveryone: true,
  size: (plan) => countMatchups(countEntries(plan), plan.settings),
  openings: (plan) => countDeals(countEntries(plan), plan.settings),
  nextBatch: (plan, { batches }) =>
    batches.length > 0 ? null : { round: 1, size: roundRobin.size(plan, []), fixtures: [] },
  matchups: (plan) => matchupsOf(countEntries(plan), plan.settings, plan.seed),
  place: ({ settings }, { results }) => placeByResults(results, settings),
};

type Size = Pick<ContestSettings, 'seats' | 'matchesPerPairing'>;

/** How many different deals, or openings, a tournament has. Each entry plays each of them from every seat. */
export function countDeals(entries: number, { seats, matchesPerPairing }: Size): number {
  if (seats === 2) return Math.ceil(matchesPerPairing / 2);
  // With each deal, an entry meets `seats - 1` others from each of the seats.
  return seats === 1
    ? matchesPerPairing
    : Math.ceil((matchesPerPairing * (entries - 1)) / (seats * (seats - 1)));
}

export function countMatchups(entries: number, size: Size): number {
  const { seats, matchesPerPairing } = size;
  return seats === 2
    ? ((entries * (entries - 1)) / 2) * matchesPerPairing
    : entries * countDeals(entries, size);
}

/** Every match of a tournament, for any number of seats. */
export function listMatchups(entries: number, size: Size, seed: number): Matchup[] {
  const matchupAt = matchupsOf(entries, size, seed);
  return Array.from({ length: countMatchups(entries, size) }, (_, index) => matchupAt(index));
}

/** Gives the match at each index. */
export function matchupsOf(entries: number, size: Size, seed: number): (index: number) => Matchup {
  const { seats, matchesPerPairing } = size;
  return seats === 2
    ? (index) => duelAt(entries, matchesPerPairing, index)
    : drawMatchups(entries, seats, countDeals(entries, size), seed);
}

/** A worker can keep the processes of this many strategies, in any language. */
export const FEW_ENTRIES = 5;

/**
 * In a first pass, everyone meets everyone from both seats, so that all entries advance together and early standings
 * mean something. A few entries go on in passes of two matches. More play the rest of each pairing in a row.
 * Archives are verified against this order, since a match's seed follows from its index.
 */
function duelAt(entries: number, matchesPerPairing: number, index: number): Matchup {
  const pairings = (entries * (entries - 1)) / 2;
  const pass = Math.floor(index / (2 * pairings));
  const from = 2 * (entries <= FEW_ENTRIES ? pass : Math.min(1, pass));
  const run = Math.min(from === 0 || entries <= FEW_ENTRIES ? 2 : Infinity, matchesPerPairing - from);
  const inPass = index - from * pairings;
  const [a, b] = pairingAt(entries, Math.floor(inPass / run));
  const number = from + (inPass % run);
  // With an odd count someone has seat 0 once more. Parity shares that edge out evenly.
  const isFirst = (((a + b) % 2 === 1) === a < b) === (number % 2 === 0);
  return { seats: isFirst ? [a, b] : [b, a], deal: Math.floor(number / 2) };
}

/** The circle method, which lists every pairing in rounds of `floor(entries / 2)`. Nobody plays twice in a round. */
export function pairingAt(entries: number, index: number): [number, number] {
  const circle = entries % 2 === 0 ? entries - 1 : entries;
  const perRound = Math.floor(entries / 2);
  const round = Math.floor(index / perRound);
  const step = (index % perRound) + (entries % 2);
  return step === 0 ? [round, circle] : [(round + step) % circle, (round - step + circle) % circle];
}
