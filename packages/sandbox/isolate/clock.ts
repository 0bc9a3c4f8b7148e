import { replaceConstructor } from './hazards.ts';

const RealDate = Date;
const realNow = Date.now;
const { floor } = Math;

export interface Clock {
  /** Starts the judge's stopwatch, and gives the time so far. */
  startLap(): number;
  exactly(): number;
  /** The CPU time, at most a millisecond out of date. It is cheap enough to call at every node of a search. */
  roughly(): number;
  /**
   * Runs work that is charged to the strategy before its function is called. A strategy that times itself from its own first
   * line would miss that time. So `Date` and `performance` are set back by it, and then run fast until they are right again.
   */
  catchUpAfter(work: () => void): void;
}

/** How much of their delay those clocks make up in each millisecond. */
const CATCH_UP = 3;

/** Puts `Date` and `performance` on the clock that the judge charges: the CPU time used so far. */
export function installClock(readCpuMs: (startsLap?: true) => number): Clock {
  const epoch = realNow();
  let cpuMs = 0;
  let readAt = 0;
  let rightAt = 0;

  const read = (startsLap?: true): number => {
    readAt = realNow();
    cpuMs = readCpuMs(startsLap);
    return cpuMs;
  };
  const exactly = (): number => read();
  // If the real clock has not advanced a millisecond, neither has the CPU time, so the last reading is reused.
  const roughly = (): number => (realNow() === readAt ? cpuMs : exactly());
  const delayed = (ms: number): number => (ms < rightAt ? ms - CATCH_UP * (rightAt - ms) : ms);
  const now = (): number => epoch + floor(delayed(roughly()));

  RealDate.now = now;
  replaceConstructor(
    'Date',
    (values) => (values.length > 0 ? values : [now()]),
    () => `${new RealDate(now())}`,
  );
  Object.assign(globalThis, { performance: { now: () => delayed(exactly()), timeOrigin: epoch } });
  return {
    startLap: () => read(true),
    exactly,
    roughly,
    catchUpAfter(work) {
      const before = delayed(exactly());
      work();
      rightAt = exactly();
      rightAt += (rightAt - before) / CATCH_UP;
    },
  };
}
