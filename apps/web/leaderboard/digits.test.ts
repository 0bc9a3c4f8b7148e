import { expect, test } from 'vitest';
import { digitsToTellApart } from './digits.ts';

test.each([
  [[], 2, 2],
  [[1.5, 1.5, 2], 0, 1],
  [[2.501, 2.504, 3], 2, 3],
  [[0.1 + 0.2, 0.3], 2, 2],
])('%j need, from %i, %i decimals', (figures, least, digits) => {
  expect(digitsToTellApart(figures, least)).toBe(digits);
});
