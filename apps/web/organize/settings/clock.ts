import { Temporal } from 'temporal-polyfill';
import type { ContestView } from '#api/contests.ts';
import { changeContest } from '../../client/api.ts';

/** A time as a `datetime-local` field holds it, in that zone. */
export function onTheClock(time: string | null, timeZone: string): string {
  return time === null
    ? ''
    : Temporal.Instant.from(time)
        .toZonedDateTimeISO(timeZone)
        .toPlainDateTime()
        .toString({ smallestUnit: 'minute' });
}

/** The server reads a time in the contest's zone. So before a form sends one, this saves the zone that it showed. */
export async function saveZone({ slug, schedule }: ContestView, timeZone: string): Promise<void> {
  if (timeZone !== schedule.timeZone) await changeContest(slug, { schedule: { timeZone } });
}
