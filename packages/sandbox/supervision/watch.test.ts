import { expect, test } from 'vitest';
import { Watch } from './watch.ts';

/** The first verdict on 500 readings made by `at`. */
function verdictOn(budgetMs, at) {
  const watch = new Watch(budgetMs);
  for (let index = 0; index < 500; index++) {
    const verdict = watch.judge({ cpuMs: 9000, memoryMb: 60, isAsleep: false, ...at(index) });
    if (verdict !== null) return [verdict, index];
  }
  return null;
}

test.each([
  ['running past the budget', 500, (index) => ({ cpuMs: 9000 + 20 * index }), ['timeout', 33]],
  ['growing past the limit', 500, (index) => ({ memoryMb: 10 * index }), ['memory', 41]],
  ['sleeping for good', 500, () => ({ isAsleep: true }), ['timeout', 151]],
  ['waiting for a core', 500, () => ({}), null],
  ['sleeping now and then', 500, (index) => ({ isAsleep: index % 100 > 0 }), null],
  ["doing the platform's own work", null, (index) => ({ cpuMs: 100 * index, memoryMb: 999 }), null],
])('a child %s', (_, budgetMs, at, expected) => {
  expect(verdictOn(budgetMs, at)).toEqual(expected);
});
