import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Cores } from './cores.ts';

test('an urgent task takes the core between two decisions, and gives it back to the same match', async () => {
  const cores = new Cores(1);
  const steps = [];
  const task = (name, isUrgent, then) =>
    cores.hold(isUrgent, async (hold) => {
      for (const step of [1, 2]) {
        await hold.giveWay();
        steps.push(name + step);
        if (step === 1) then?.();
        await setImmediate();
      }
    });
  await Promise.all([task('a', false, () => task('U', true, () => task('V', true))), task('b', false)]);
  expect(steps).toEqual(['a1', 'U1', 'U2', 'V1', 'V2', 'a2', 'b1', 'b2']);
});

test('a task that fails frees its core', async () => {
  const cores = new Cores(1);
  await expect(cores.hold(false, () => Promise.reject(new Error('lost')))).rejects.toThrow('lost');
  await expect(cores.hold(false, async () => {})).resolves.toBeUndefined();
});

test('work that must be alone waits for a match that has given way, and later work waits for it', async () => {
  const cores = new Cores(2);
  const steps = [];
  const work = (name) => async (hold) => {
    steps.push(`${name} begins`);
    await setImmediate();
    await hold.giveWay();
    steps.push(`${name} ends`);
    if (name === 'X') throw new Error('lost');
  };
  await Promise.allSettled([
    ...['a', 'b'].map((name) => cores.hold(false, work(name))),
    cores.hold(true, work('U')),
    ...['X', 'Y'].map((name) => cores.holdAlone(work(name))),
    cores.hold(true, work('V')),
    cores.hold(false, work('c')),
  ]);
  expect(steps.slice(6).join(', ')).toBe(
    'X begins, X ends, Y begins, Y ends, V begins, c begins, V ends, c ends',
  );
});
