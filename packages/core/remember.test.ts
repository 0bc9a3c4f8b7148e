import { expect, test } from 'vitest';
import { remember } from './remember.ts';

test('those who ask for one key share one making, during it and afterwards', async () => {
  const cache = new Map();
  let made = 0;
  const ask = (key) => remember(cache, key, async () => ++made);
  expect(await Promise.all([ask('a'), ask('a'), ask('b')])).toEqual([1, 1, 2]);
  expect(await ask('a')).toBe(1);
});

test('a failure is forgotten by the time that its caller hears of it', async () => {
  const cache = new Map();
  const again = remember(cache, 'a', () => Promise.reject(new Error('away'))).catch((error) =>
    remember(cache, 'a', async () => `${error.message}, then back`),
  );
  expect(await again).toBe('away, then back');
});
