import { expect, test } from 'vitest';
import { simulateTests } from '../../../test/support/sequential.ts';
import { SHARES } from './comparison.ts';
import { ELO_MARGIN, estimateElo, logLikelihoodRatio, SequentialTest } from './sequential.ts';

// The expected figures are those that fastchess gives for the same counts.
test.each([
  [[223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07],
  [[871, 26175, 55983, 26678, 821], 0, 2, -4.98],
])('the evidence of %j, for %d against %d Elo, is %d', (counts, elo0, elo1, expected) => {
  expect(logLikelihoodRatio(counts, elo0, elo1)).toBeCloseTo(expected, 1);
});

test.each([
  [[1, 11, 47, 25, 16], 77.71, 33.03],
  [[1, 15, 25, 33, 26], 123.02, 40.58],
  [[2, 23, 32, 35, 8], 41.89, 33.28],
])('%j is a lead of %d ± %d Elo', (counts, lead, error) => {
  const { elo, low, high } = estimateElo(counts);
  expect([elo, (high - low) / 2]).toEqual([expect.closeTo(lead, 1), expect.closeTo(error, 1)]);
});

test.each([
  [1, 'stronger'],
  [0, 'weaker'],
  [0.5, 'too-close'],
])('pairs that all score %d end as %s within 100 matches, with a finite interval', (score, expected) => {
  const sequence = new SequentialTest();
  const after = (pairs) => SHARES.map((share) => (share === score ? pairs : 0));
  expect(Array.from({ length: 50 }, (_, pair) => sequence.judge(after(pair + 1))).find(Boolean)).toBe(
    expected,
  );
  const { elo, low, high } = estimateElo(after(50));
  expect([low, elo, high].filter(Number.isFinite)).toEqual([low, elo, high].toSorted((a, b) => a - b));
  expect(low).toBeLessThan(high);
});

test('it errs about one time in twenty, for equals and at the margin', () => {
  const [equal, apart] = [0, ELO_MARGIN].map((elo) => simulateTests({ elo, drawShare: 0.6, runs: 150 }));
  expect(equal.close).toBeGreaterThan(0.9);
  expect(apart.stronger).toBeGreaterThan(0.9);
  expect(apart.weaker).toBe(0);
});
