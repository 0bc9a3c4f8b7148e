import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Stopwatch } from './stopwatch.ts';

const STEP_MS = 15.625;
const ms = (min, max) => fc.double({ min, max, noNaN: true });

/** A thread whose time is counted as Windows counts it. */
function coarse(trueMs) {
  const thread = { trueMs };
  return [thread, new Stopwatch(() => Math.floor(thread.trueMs / STEP_MS) * STEP_MS, STEP_MS)];
}

test('on a clock that moves in steps, thinking until no time is left is in time', () => {
  fc.assert(
    fc.property(ms(0, 100), fc.integer({ min: 1, max: 600 }), ms(0.05, 5), (phase, budgetMs, workMs) => {
      const [thread, stopwatch] = coarse(phase);
      for (let decision = 0; decision < 5; decision++) {
        const deadline = stopwatch.start() + budgetMs;
        while (deadline - stopwatch.read() > 0) thread.trueMs += workMs;
        // Returning takes a moment too, in which the clock may step.
        thread.trueMs += 1;
        expect(stopwatch.stop()).toBeLessThanOrEqual(budgetMs);
      }
    }),
  );
});

test('such a clock never charges more than was used, nor two steps less', () => {
  fc.assert(
    fc.property(ms(0, 100), ms(0, 600), (phase, usedMs) => {
      const [thread, stopwatch] = coarse(phase);
      stopwatch.start();
      thread.trueMs += usedMs;
      const chargedMs = stopwatch.stop();
      expect(chargedMs).toBeLessThanOrEqual(usedMs + 0.001);
      expect(chargedMs).toBeGreaterThanOrEqual(usedMs - 2 * STEP_MS);
    }),
  );
});
