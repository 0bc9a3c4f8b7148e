import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { decisionMsWith, forecastMs, setupLeftMs, whatFits } from './forecast.ts';
import { listMatchups } from './formats/round-robin.ts';

const pairingOf = (decisionMs, turns, measuredMs, matchesLeft) => ({
  paces: decisionMs.map((ms, seat) => ({ decisionMs: ms, turns: turns[seat] })),
  measuredMs,
  matchesLeft,
});

// Each figure is worked out by hand. A match has 30 ms of the judge's time, and 8 ms between it and the next.
test.each([
  ['a new pairing lasts half the turn limit', [pairingOf([10, 30], [20, 20], null, 2)], 2 * (1030 + 8)],
  ["or as long as the longer check's matches", [pairingOf([10, 30], [20, 80], null, 1)], 1630 + 8],
  ["a pairing's own time outweighs its checks", [pairingOf([10, 30], [20, 20], 100, 3)], 3 * (100 + 8)],
  [
    'a finished pairing that took twice its guess doubles the guess for a new one',
    [pairingOf([10, 30], [20, 20], 2060, 0), pairingOf([2, 2], [20, 20], null, 1)],
    2 * 130 + 8,
  ],
  [
    'a long pairing weighs more in that correction than a short one',
    [
      pairingOf([10, 30], [20, 20], 1030, 0),
      pairingOf([2, 2], [20, 20], 710, 0),
      pairingOf([2, 2], [20, 20], null, 1),
    ],
    1.5 * 130 + 8,
  ],
])('%s', (_, pairings, ms) => {
  expect(forecastMs(pairings, 50)).toBe(ms);
});

test.each([
  ['an instant strategy stays instant', [0.5, 20], 500, 0.5],
  ['one that keeps a reserve uses most of a longer time', [8, 20], 500, 425],
  ['one that uses nine tenths goes on doing so', [18, 20], 500, 450],
  ['a shorter time shortens it', [400, 500], 20, 16],
  ['the same time changes nothing', [8, 20], 20, 8],
  ['nothing takes more than it is given', [40, 500], 20, 20],
])('%s', (_, [decisionMs, checkedMs], budgetMs, ms) => {
  expect(decisionMsWith(budgetMs, decisionMs, checkedMs)).toBeCloseTo(ms);
});

test('with a tenth played, the time left is within 20%, though the checks were wrong about lengths and speeds', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 12, max: 24 }), fc.nat(), (teams, seed) => {
      const random = seededRandom(seed, 0);
      const paces = Array.from({ length: teams }, (_, team) => ({
        decisionMs: team % 3 === 0 ? 1 : 450 * random(),
        turns: 21,
      }));
      // The tournament runs on other machines, and each strategy thinks differently against a real opponent.
      const slowdown = 0.3 + 3 * random();
      const trueMs = paces.map(({ decisionMs }) => decisionMs * slowdown * (0.6 + 0.8 * random()));
      const usualTurns = 25 + 50 * random();
      const pairings = new Map();
      const matches = listMatchups(teams, { seats: 2, matchesPerPairing: 10 }, 0);
      let leftMs = 0;
      for (const [index, { seats }] of matches.entries()) {
        const [a, b] = seats.toSorted();
        const pairing = pairings.get(`${a} ${b}`) ?? {
          paces: [paces[a], paces[b]],
          turns: usualTurns * (0.7 + 0.6 * random()),
          times: [],
          matchesLeft: 0,
        };
        pairings.set(`${a} ${b}`, pairing);
        const ms = 40 + (pairing.turns * (0.8 + 0.4 * random()) * (trueMs[a] + trueMs[b])) / 2;
        if (index < matches.length / 10) pairing.times.push(ms);
        else [pairing.matchesLeft, leftMs] = [pairing.matchesLeft + 1, leftMs + ms];
      }
      const work = [...pairings.values()].map(({ times, ...rest }) => ({
        ...rest,
        measuredMs: times.length === 0 ? null : times.reduce((x, y) => x + y) / times.length,
      }));
      expect(Math.abs(forecastMs(work, 56) / leftMs - 1)).toBeLessThan(0.2);
    }),
  );
});

test('a class keeps its processes, and a larger field starts two for every twelve matches', () => {
  const stage = {
    format: 'round-robin',
    seats: 2,
    languages: ['typescript'],
    matchesPerPairing: 10,
    cores: 2,
    firstSetupMs: null,
    matchesDone: 0,
  };
  expect(setupLeftMs({ ...stage, entries: 20, matchesTotal: 1900 })).toBe(1900 * 15);
  expect(setupLeftMs({ ...stage, entries: 60, matchesTotal: 17_700 })).toBeCloseTo(17_700 * (15 + 250 / 12));
});

test('with Python on two cores, the eight later matches of a pairing start as many processes as its first two', () => {
  const stage = {
    format: 'round-robin',
    seats: 2,
    entries: 20,
    languages: ['python'],
    matchesPerPairing: 10,
    cores: 2,
    firstSetupMs: 200,
    matchesTotal: 1900,
  };
  expect(setupLeftMs({ ...stage, matchesDone: 190 })).toBe(190 * 200 + 190 * 2 * 200);
  expect(setupLeftMs({ ...stage, matchesDone: 1900 })).toBe(0);
  expect(setupLeftMs({ ...stage, matchesPerPairing: 1, matchesTotal: 190, matchesDone: 90 })).toBe(100 * 200);
});

test.each([
  [60, 2, 17_700, { format: 'round-robin', matchesPerPairing: 10, matches: 17_700 }],
  [60, 2, 17_699, { format: 'round-robin', matchesPerPairing: 8, matches: 14_160 }],
  [60, 2, 7080, { format: 'round-robin', matchesPerPairing: 4, matches: 7080 }],
  [60, 2, 7079, { format: 'rated', matches: 7078 }],
  [60, 2, 59, null],
  [60, 4, 999, { format: 'rated', matches: 996 }],
  [60, 1, 200, { format: 'round-robin', matchesPerPairing: 3, matches: 180 }],
  [60, 1, 59, null],
])('for %i entries and %i seats, the time of %i matches fits %o', (entries, seats, affordable, fit) => {
  expect(
    whatFits(entries, { seats, matchesPerPairing: 10 }, 1000 * affordable, ({ matches }) => 1000 * matches),
  ).toEqual(fit);
});
