import { expect, test } from 'vitest';
import { rowsUnmoved } from './seal.ts';

const rows = (text) => text.split(' ').map(([rank, team]) => ({ rank: Number(rank), team }));

test.each([
  ['1A 2B 3C 4D', '1A 2B 3C 4D', 4],
  ['1A 2B 3C 4D', '1B 2A 3C 4D', 2],
  ['1A 2B 3C 4D', '1A 2B 3D 4C', 0],
  ['1A 2B 3C 4D', '1A 2B 2C 4D', 1],
  ['1A 2B 2C 4D', '1B 2A 2C 4D', 1],
])('from %s to %s, the last %i rows stay revealed', (before, after, count) => {
  expect(rowsUnmoved(rows(before), rows(after))).toBe(count);
});
