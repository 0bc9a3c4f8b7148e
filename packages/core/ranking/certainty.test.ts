import { expect, test } from 'vitest';
import {
  accuracy,
  classOf,
  coverage,
  planOfTournament,
  simulate,
  upTo,
} from '../../../test/support/simulation.ts';
import { ratingBounds } from './certainty.ts';
import { CrossTable } from './cross-table.ts';
import { fitStrengths, ratingOf } from './ratings.ts';

const roundRobin = { format: 'round-robin', settings: { matchesPerPairing: 10 } };
const strongerWins = ({ seats }) => ({ winner: seats.indexOf(Math.min(...seats)) });
const rangesOf = (teams, play) => simulate(planOfTournament({ ...roundRobin, teams }), play).ranges();

test('ten different wins in a row settle a rank, and two that are repeated five times do not', () => {
  expect(rangesOf(2, strongerWins)).toEqual([
    [1, 1],
    [2, 2],
  ]);
  expect(rangesOf(2, (table) => ({ ...strongerWins(table), opening: 0, moves: 'the same' }))).toEqual([
    [1, 2],
    [1, 2],
  ]);
});

test('teams that only ever win from the first seat may come in any order', () => {
  expect(rangesOf(4, () => ({ winner: 0 }))).toEqual(new Array(4).fill([1, 4]));
});

test('an opening that gives both matches to one team counts for less than two matches do', () => {
  const widthWith = (sharedLuck) =>
    coverage({ ...roundRobin, teams: 12 }, { spread: 0.5, sharedLuck }, 8).width;
  expect(widthWith(1)).toBeGreaterThan(1.1 * widthWith(0));
});

test.each([
  [roundRobin, { spread: 0.4 }],
  [roundRobin, { spread: 0.5, sharedLuck: 1 }],
  [{ ...roundRobin, settings: { seats: 4, matchesPerPairing: 10 } }, { spread: 0.4 }],
  [
    { format: 'rated', matches: 500 },
    { spread: 0.7, sharedLuck: 0.5 },
  ],
])('in %o among %o, the ranges hold the true rank about 19 times in 20', (choice, world) => {
  const { held, width } = coverage({ ...choice, teams: 16 }, world, 30);
  expect(held).toBeGreaterThan(0.92);
  expect(held).toBeLessThan(0.99);
  expect(width).toBeLessThan(12);
});

test('three wins for each loss are 191 points, as on the Elo scale', () => {
  const table = new CrossTable(2);
  table.add([0, 1], { winner: 0 }, 2500);
  table.add([0, 1], { winner: null }, 1000);
  table.add([1, 0], { winner: 0 }, 500);
  const [a, b] = fitStrengths(table).map(ratingOf);
  expect([Math.round(a - b), Math.round(a + b)]).toEqual([191, 3000]);
});

test("a rating's interval holds the true rating about 19 times in 20, or more", () => {
  const held = upTo(20).flatMap((seed) => {
    const { play, strengths } = classOf(12, seed, { sharedLuck: 0.5 });
    const mean = strengths.reduce((a, b) => a + b) / 12;
    return simulate(planOfTournament({ format: 'rated', teams: 12, matches: 600, seed }), play)
      .estimates()
      .map(ratingBounds)
      .filter(({ low, high }, entry) => {
        const truth = ratingOf(Math.exp(strengths[entry] - mean));
        return low <= truth && truth <= high;
      });
  });
  expect(held.length / 240).toBeGreaterThan(0.9);
  expect(held.length).toBeLessThan(240);
});

test('a rated tournament of 24 teams has truer ranks than a round-robin of the same cost', () => {
  const errorOf = (choice) => accuracy({ ...choice, teams: 24 }, { spread: 2.5 }, 40).distance;
  expect(errorOf({ format: 'rated', matches: 552 })).toBeLessThan(0.9 * errorOf({ format: 'round-robin' }));
});

test('a rated tournament finds the podium more often than a round-robin of the same cost', () => {
  const podiumBy = (choice) => accuracy({ ...choice, teams: 30 }, { spread: 0.7 }, 60).podium;
  expect(podiumBy({ format: 'rated', matches: 870 })).toBeGreaterThan(
    podiumBy({ format: 'round-robin' }) + 0.05,
  );
});
