import { replaceConstructor } from './hazards.ts';

const RealDate = Date;
const realNow = Date.now;
const { floor } = Math;

export interface Clock {
  /** Starts the judge's stopwatch, and gives the time so far. */
  startLap(): number;
  exactly(): number;
  /** At most a millisecond behind, and cheap enough to ask at every node of a search. */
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
  // A thread cannot use more CPU time than the real time that has passed.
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
