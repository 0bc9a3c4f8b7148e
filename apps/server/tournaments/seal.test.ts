import { expect, test } from 'vitest';
import { rowsToReveal, rowsUnmoved } from './seal.ts';

/** A reference has `-` for its rank. */
const rows = (text) =>
  text.split(' ').map(([rank, team]) => ({ rank: Number(rank) || null, team, teamId: team }));

test.each([
  ['1A 2B 3C 4D', '1A 2B 3C 4D', 4],
  ['1A 2B 3C 4D', '1B 2A 3C 4D', 2],
  ['1A 2B 3C 4D', '1A 2B 3D 4C', 0],
  ['1A 2B 3C 4D', '1A 2B 2C 4D', 1],
  ['1A 2B 2C 4D', '1B 2A 2C 4D', 1],
  ['1A 2B -R 3C', '1B 2A -R 3C', 1],
  ['1A 2B -R 3C', '1A -R 2B 3C', 1],
])('from %s to %s, the last %i rows stay revealed', (before, after, count) => {
  expect(rowsUnmoved(rows(before), rows(after))).toBe(count);
});

test.each([
  ['1A 2B 2C 4D', [1, 3, 3, 4]],
  ['-R 1A 2B -S', [2, 2, 4, 4]],
  ['1A 2B -R 2C', [3, 3, 3, 4]],
])('%s comes out in %j rows', (text, counts) => {
  expect(
    [1, 2, 3, 4].map((places) => rowsToReveal({ format: 'round-robin', standings: rows(text) }, places)),
  ).toEqual(counts);
});
