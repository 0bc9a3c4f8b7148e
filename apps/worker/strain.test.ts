import { expect, test } from 'vitest';
import { Strain } from './strain.ts';

test("the slowdown is that of the last minute's real thinking, once there is enough of it", () => {
  let now = 0;
  const strain = new Strain(() => now);
  for (let decision = 0; decision < 5000; decision++) strain.note(1, 30);
  strain.note(500, 4000);
  expect(strain.slowdown()).toBeNull();
  now = 30_000;
  strain.note(2000, 2000);
  expect(strain.slowdown()).toBe(2.4);
  now = 61_000;
  expect(strain.slowdown()).toBe(1);
  now = 91_000;
  expect(strain.slowdown()).toBeNull();
});
