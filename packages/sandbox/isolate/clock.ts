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
}

/** Puts `Date` and `performance` on the clock that the judge charges: the CPU time used so far. */
export function installClock(readCpuMs: (startsLap?: true) => number): Clock {
  const epoch = realNow();
  let cpuMs = 0;
  let readAt = 0;

  const read = (startsLap?: true): number => {
    readAt = realNow();
    cpuMs = readCpuMs(startsLap);
    return cpuMs;
  };
  const exactly = (): number => read();
  // If the real clock has not advanced a millisecond, neither has the CPU time, so the last reading is reused.
  const roughly = (): number => (realNow() === readAt ? cpuMs : exactly());
  const now = (): number => epoch + floor(roughly());

  RealDate.now = now;
  replaceConstructor(
    'Date',
    (values) => (values.length > 0 ? values : [now()]),
    () => `${new RealDate(now())}`,
  );
  Object.assign(globalThis, { performance: { now: exactly, timeOrigin: epoch } });
  return { startLap: () => read(true), exactly, roughly };
}
