import { expect, test } from 'vitest';
import { SlowdownMeter } from './slowdown.ts';

test("the slowdown is that of the last minute's real thinking, once there is enough of it", () => {
  let now = 0;
  const meter = new SlowdownMeter(() => now);
  for (let decision = 0; decision < 5000; decision++) meter.note(1, 30);
  meter.note(500, 4000);
  expect(meter.slowdown()).toBeNull();
  now = 30_000;
  meter.note(2000, 2000);
  expect(meter.slowdown()).toBe(2.4);
  now = 61_000;
  expect(meter.slowdown()).toBe(1);
  now = 91_000;
  expect(meter.slowdown()).toBeNull();
});
