import { totalmem } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { countSurplus, thisMachine } from './idle-limit.ts';

const kept = (count, sizeMb, totalMb, freeMb) =>
  count - countSurplus(Array(count).fill(sizeMb), { totalMb, freeMb: () => freeMb });

test.each([
  ['a large machine keeps a class of Python', [40, 50, 24_000, 18_000], 40],
  ['but no more than a third of its memory', [60, 50, 6000, 3000], 40],
  ['and gives some back when less than a third is free', [40, 50, 6000, 1500], 30],
  ['a machine with nothing free still keeps 600 MB', [40, 20, 24_000, 0], 30],
  ['as does a small one', [40, 20, 1500, 700], 30],
  ['a tiny container keeps half of its limit', [40, 20, 800, 0], 20],
  ['a huge machine keeps 64 children', [500, 20, 256_000, 200_000], 64],
])('%s', (_, situation, expected) => expect(kept(...situation)).toBe(expected));

test('workers that grow side by side leave a third of their machine free', () => {
  const pools = Array.from({ length: 6 }, () => []);
  const machine = { totalMb: 9000, freeMb: () => 8000 - 50 * pools.flat().length };
  for (let match = 0; match < 1000; match++) {
    const pool = pools[match % pools.length];
    pool.push(50);
    pool.splice(0, countSurplus(pool, machine));
  }
  expect(machine.freeMb()).toBe(3000);
});

test.each([
  [2 ** 28, 256],
  [0, totalmem() / 2 ** 20],
  [2 ** 64, totalmem() / 2 ** 20],
])("a container's limit of %d bytes leaves %d MB", (limit, totalMb) => {
  const spy = vi.spyOn(process, 'constrainedMemory').mockReturnValue(limit);
  onTestFinished(() => spy.mockRestore());
  expect(thisMachine().totalMb).toBe(totalMb);
});
