import { expect, test } from 'vitest';
import { replaying } from './replaying.ts';

test('short replays and other work go ahead of long ones, and a failed one holds up no other', async () => {
  const done = [];
  const failing = replaying(20_000, () => {
    setTimeout(() => done.push('other work'));
    throw new Error('An illegal move');
  });
  const others = [replaying(20_000, () => done.push('long')), replaying(100, () => done.push('short'))];
  await expect(failing).rejects.toThrow('An illegal move');
  await Promise.all(others);
  expect(done).toEqual(['short', 'other work', 'long']);
});
