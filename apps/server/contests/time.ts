import { Temporal } from 'temporal-polyfill';
import { httpError } from '../http/errors.ts';

const HAS_OFFSET = /(Z|[+-]\d\d:\d\d)$/;

/** A time with no offset is read in that zone. */
export function parseTime(text: string, timeZone: string): Date {
  let time: Date;
  try {
    const { epochMilliseconds } = HAS_OFFSET.test(text)
      ? Temporal.Instant.from(text)
      : Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone, { disambiguation: 'reject' });
    time = new Date(epochMilliseconds);
  } catch {
    throw httpError(400, 'invalid-request.no-moment', { time: text, zone: timeZone });
  }
  if (time.getUTCFullYear() >= 1000 && time.getUTCFullYear() <= 9999) return time;
  throw httpError(400, 'invalid-request.far-time', { time: text });
}
