import { Temporal } from 'temporal-polyfill';

/** A time as a `datetime-local` field holds it, in that zone. */
export function onTheClock(time: string | null, timeZone: string): string {
  return time === null
    ? ''
    : Temporal.Instant.from(time)
        .toZonedDateTimeISO(timeZone)
        .toPlainDateTime()
        .toString({ smallestUnit: 'minute' });
}
