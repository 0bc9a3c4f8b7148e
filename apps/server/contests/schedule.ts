import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { InputError } from '#core/errors.ts';
import type { SkippedStart } from '#core/organizer-api.ts';
import { type Contest, type Prisma, withContestLock } from '#store/database.ts';
import { auditAs } from '../audit/audit.ts';
import { HttpError } from '../http/errors.ts';
import type { Platform } from '../platform.ts';
import { awaitsReveal } from '../tournaments/seal.ts';
import { startUnderLock, WOULD_TELL } from '../tournaments/start.ts';

const KINDS = ['friday', 'saturday'] as const;
const HAS_OFFSET = /(Z|[+-]\d\d:\d\d)$/;

const time = z
  .string()
  .regex(
    /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d)?$/,
    'A time is written as 2027-03-12T18:00.',
  )
  .nullable();

export const timeZoneSchema = z.string().refine(isTimeZone, 'A time zone is written as Europe/Paris.');

/** A time with no offset is read in the contest's time zone. `null` clears it. */
export const scheduleSchema = z
  .strictObject({ timeZone: timeZoneSchema, deadline: time, friday: time, saturday: time })
  .partial();

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export function makeSchedule(
  contest: Contest,
  chosen: z.infer<typeof scheduleSchema>,
): Prisma.ContestUpdateInput {
  const { timeZone = contest.timeZone } = chosen;
  const read = (text: string | null | undefined, current: Date | null): Date | null =>
    text === undefined ? current : text === null ? null : parseTime(text, timeZone);
  const data: Prisma.ContestUpdateInput = { timeZone, deadline: read(chosen.deadline, contest.deadline) };
  for (const kind of KINDS) {
    const current = contest[`${kind}At`];
    const at = read(chosen[kind], current);
    // Saving the same time again must not fire it again.
    if (at?.getTime() === current?.getTime()) continue;
    if (at !== null && at.getTime() <= Date.now())
      throw new InputError('A start cannot be scheduled in the past. Check the date and the time zone.');
    data[`${kind}At`] = at;
    data[`${kind}Fired`] = false;
    data[`${kind}Skipped`] = null;
  }
  return data;
}

function parseTime(text: string, timeZone: string): Date {
  let time: Date;
  try {
    const { epochMilliseconds } = HAS_OFFSET.test(text)
      ? Temporal.Instant.from(text)
      : Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone, { disambiguation: 'reject' });
    time = new Date(epochMilliseconds);
  } catch {
    throw new InputError(
      `${text} is not one moment in ${timeZone}: there is no such date, or the clocks change then.`,
    );
  }
  if (time.getUTCFullYear() >= 1000 && time.getUTCFullYear() <= 9999) return time;
  throw new InputError(`${text} is too far from today. Check the year.`);
}

export function requireBeforeDeadline({ deadline }: Contest, arrivedAt: Date): void {
  if (deadline !== null && deadline <= arrivedAt) {
    throw new HttpError(403, 'deadline-passed', 'The deadline for uploads has passed.');
  }
}

export function skippedStarts(contest: Contest): SkippedStart[] {
  return KINDS.flatMap((kind) => {
    const [at, reason] = [contest[`${kind}At`], contest[`${kind}Skipped`]];
    return at === null || reason === null ? [] : [{ kind, at: at.toISOString(), reason }];
  });
}

/** A start that fell due while the server was down fires when it is back. */
export async function fireScheduledStarts(platform: Platform): Promise<void> {
  const now = new Date();
  const where = { OR: KINDS.map((kind) => ({ [`${kind}At`]: { lte: now }, [`${kind}Fired`]: false })) };
  for (const contest of await platform.db.contest.findMany({ where }))
    await fireStartsDueBy(platform, contest, now);
}

/**
 * A start's cut-off is its scheduled time. So it waits for the uploads that arrived before then, and
 * whoever stores a later one calls this first.
 */
export async function fireStartsDueBy(
  { db, arrivals }: Platform,
  contest: Contest,
  moment: Date,
): Promise<void> {
  const { id } = contest;
  for (const kind of KINDS) {
    const at = contest[`${kind}At`];
    if (at === null || at > moment || contest[`${kind}Fired`]) continue;
    await arrivals.settledBefore(at, id);
    await withContestLock(db, id, async (tx) => {
      // Marked and started in one transaction: once, whatever dies and when.
      const { count } = await tx.contest.updateMany({
        where: { id, [`${kind}At`]: at, [`${kind}Fired`]: false },
        data: { [`${kind}Fired`]: true },
      });
      if (count === 0) return;
      const wouldTell = kind === 'friday' && (await awaitsReveal(tx, id));
      const started = wouldTell ? null : await startUnderLock(tx, id, { kind });
      if (!started?.isNew) {
        const reason = wouldTell ? WOULD_TELL : 'Another run of that day was still under way.';
        await tx.contest.update({ where: { id }, data: { [`${kind}Skipped`]: reason } });
      }
      await auditAs('schedule', tx, {
        contestId: id,
        action: started?.isNew ? `start-${kind}` : 'skip-start',
        subject: started === null ? '' : `#${started.id}`,
      });
    });
  }
}
