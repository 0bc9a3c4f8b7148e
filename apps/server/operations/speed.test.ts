import { expect, test } from 'vitest';
import { compareSpeeds } from './speed.ts';

const lab = Array(15).fill(100);
const none = lab.map(() => null);
const workerOf = (each) => ({ isPresent: true, problem: null, ...(each?.speed ? each : { speed: each }) });

test.each([
  ['nobody', [], []],
  ['one alone', [10], [null]],
  ['the slower of two', [300, 100], [null, 3]],
  ['two that differ a little', [140, 100], [null, null]],
  ['a fast laptop beside a lab', [400, ...lab], [null, ...none]],
  ['a fast laptop beside two', [400, 100, 100], [null, null, null]],
  ['an old computer in a lab', [400, 40, ...lab], [null, 2.5, ...none]],
  ['a slow half', [100, 200, 100, 200], [2, null, 2, null]],
  ['those with no result', [null, 0, 100], [null, null, null]],
  ['one that has left', [{ speed: 400, isPresent: false }, 100], [null, null]],
  ['one that judges nothing', [{ speed: 10, problem: 'No.' }, 100], [null, null]],
])('who is much slower: %s', (_, workers, expected) => {
  expect(compareSpeeds(workers.map(workerOf)).map(({ timesSlower }) => timesSlower)).toEqual(expected);
});
