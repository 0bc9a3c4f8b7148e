import { expect, onTestFinished, test, vi } from 'vitest';
import { SlowdownMeter } from './slowdown.ts';

test("the slowdown is that of the last minute's real thinking, once there is enough of it", () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const meter = new SlowdownMeter();
  for (let decision = 0; decision < 5000; decision++) meter.note(1, 30);
  meter.note(500, 4000);
  expect(meter.slowdown()).toBeNull();
  vi.advanceTimersByTime(30_000);
  meter.note(2000, 2000);
  expect(meter.slowdown()).toBe(2.4);
  vi.advanceTimersByTime(31_000);
  expect(meter.slowdown()).toBe(1);
  vi.advanceTimersByTime(30_000);
  expect(meter.slowdown()).toBeNull();
});
