import type { EntryIndex } from '../../ids.ts';
import type { CrossTable } from '../cross-table.ts';
import { compareMerits, type Placing } from '../standings.ts';
import {
  type Batch,
  batchOf,
  type Format,
  type Pairing,
  type ResultsSoFar,
  type TournamentPlan,
} from './format.ts';
import { BYE, chooseFromCircle, pairLookingAhead, pairNeighbours } from './swiss-pairing.ts';

/**
 * In each round, entries with about the same results meet. A pairing gives 1 to its winner, or a half to each, and a
 * bye gives 1. Nobody meets the same opponent twice, or has a second bye.
 */
export const swiss: Format = {
  seats: 'two',
  references: 'none',
  isBalanced: false,
  parameters: { rounds: 'optional' },
  pairings: { shownAs: 'rounds', byRound: pairingsByRound },
  size: (plan) => countRounds(plan) * Math.floor(plan.seeding.length / 2) * plan.settings.matchesPerPairing,
  openings: ({ settings }) => Math.ceil(settings.matchesPerPairing / 2),

  nextBatch(plan, played) {
    const round = played.batches.length + 1;
    if (round > countRounds(plan)) return null;
    const met = new Set(
      pairingsByRound(plan, played)
        .flat()
        .flatMap(({ entries: [a, b] }) => [`${a} ${b ?? BYE}`, `${b ?? BYE} ${a}`]),
    );
    const isNew = (a: number, b: number): boolean => !met.has(`${a} ${b}`);
    const order = round === 1 ? fold(plan.seeding) : byResults(plan, played);
    const isLong = countRounds(plan) > Math.ceil(order.length / 2);
    const roundsAfter = countRounds(plan) - round;
    const pairs = !isLong
      ? pairNeighbours(order, isNew)
      : (plan.edition !== undefined && pairLookingAhead(order, isNew, roundsAfter)) ||
        chooseFromCircle(order, isNew);
    const count = plan.settings.matchesPerPairing;
    const fixtures = pairs
      .filter((pair) => !pair.includes(BYE))
      // With an odd count of matches, the entry that has had seat 0 less often gets it.
      .map((pair) => pair.toSorted((a, b) => timesFirst(played, a) - timesFirst(played, b)))
      .map((entries) => ({ entries, from: 0, count }));
    return batchOf(round, fixtures);
  },

  place(plan, { batches, results }) {
    const { settings } = plan;
    const pairs = batches.flatMap((batch) => pairingsOf(plan, batch, results)).filter(isDecided);
    const points = plan.seeding.map(() => 0);
    for (const { entries, winner } of pairs)
      for (const entry of entries)
        if (entry !== null) points[entry] += winner === null ? 0.5 : Number(winner === entry);
    const buchholz = points.map(() => 0);
    for (const [a, b] of pairs.map(({ entries }) => entries)) {
      // A bye counts as an opponent with the entry's own points, so that it is neither a gift nor a penalty.
      buchholz[a] += points[b ?? a];
      if (b !== null) buchholz[b] += points[a];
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
function countRounds({ rounds, seeding: { length } }: TournamentPlan): number {
  return Math.min(rounds ?? Math.ceil(Math.log2(length)) + 2, length - 1 + (length % 2));
}

/** The entry that sits this round out, as a list of one or none. */
export function byeOf({ seeding }: TournamentPlan, { fixtures }: Batch): number[] {
  const playing = new Set(fixtures.flatMap(({ entries }) => entries));
  return seeding.filter((entry) => !playing.has(entry));
}

type SwissPairing = Pairing & { readonly entries: readonly [EntryIndex, EntryIndex | null] };

const isDecided = ({ winner, note }: Pairing): boolean => winner !== null || note === 'level';

function pairingsByRound(plan: TournamentPlan, { batches, results }: ResultsSoFar): Pairing[][] {
  return Array.from({ length: countRounds(plan) }, (_, round) =>
    round < batches.length ? pairingsOf(plan, batches[round], results) : [],
  );
}

/** The bye comes last. */
function pairingsOf(plan: TournamentPlan, batch: Batch, results: CrossTable): SwissPairing[] {
  const played = batch.fixtures.map(({ entries: [a, b], count }): SwissPairing => {
    const lead = results.met(a, b) < count ? null : results.lead(a, b, plan.settings);
    const winner = lead === null || lead === 0 ? null : lead > 0 ? a : b;
    return { entries: [a, b], matches: count, winner, through: winner, note: lead === 0 ? 'level' : null };
  });
  const byes = byeOf(plan, batch).map(
    (entry): SwissPairing => ({
      entries: [entry, null],
      matches: 0,
      winner: entry,
      through: entry,
      note: 'bye',
    }),
  );
  return [...played, ...byes];
}

function timesFirst({ batches }: ResultsSoFar, entry: number): number {
  return batches.filter(({ fixtures }) => fixtures.some(({ entries }) => entries[0] === entry)).length;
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
function byResults(plan: TournamentPlan, played: ResultsSoFar): number[] {
  const placings = swiss.place(plan, played);
  return plan.seeding.toSorted((a, b) => compareMerits(placings[a], placings[b]));
}
