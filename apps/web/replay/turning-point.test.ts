import { expect, test } from 'vitest';
import { turningPoint } from './turning-point.ts';

test.each([
  [
    'one side leads throughout',
    [
      [null, null],
      [10, null],
      [10, 10],
      [9, 10],
      [9, 9],
      [8, 9],
    ],
    null,
  ],
  [
    'a wall turns it',
    [
      [9, 10],
      [9, 9],
      [8, 9],
      [11, 9],
      [10, 9],
    ],
    3,
  ],
  [
    'it turns twice',
    [
      [1, 2],
      [3, 2],
      [2, 2],
      [1, 2],
      [0, 2],
    ],
    3,
  ],
  ['it is always level', [[5, 5]], null],
])('%s', (_name, readings, turn) => expect(turningPoint(readings)).toBe(turn));
