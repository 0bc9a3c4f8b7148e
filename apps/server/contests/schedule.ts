import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { InputError } from '#core/errors.ts';
import { type Contest, type Prisma, withContestLock } from '#store/database.ts';
import { auditAs } from '../audit/audit.ts';
import { HttpError } from '../http/errors.ts';
import type { Platform } from '../platform.ts';
import { awaitsReveal } from '../tournaments/seal.ts';
import { startUnderLock } from '../tournaments/start.ts';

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
  }
  return data;
}

function parseTime(text: string, timeZone: string): Date {
  try {
    const time = HAS_OFFSET.test(text)
      ? Temporal.Instant.from(text)
      : Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone, { disambiguation: 'reject' });
    return new Date(time.epochMilliseconds);
  } catch {
    throw new InputError(
      `${text} is not one moment in ${timeZone}: there is no such date, or the clocks change then.`,
    );
  }
}

export function requireBeforeDeadline({ deadline }: Contest): void {
  if (deadline !== null && deadline.getTime() <= Date.now()) {
    throw new HttpError(403, 'deadline-passed', 'The deadline for uploads has passed.');
  }
}

/** A start that fell due while the server was down fires when it is back. */
export async function fireScheduledStarts({ db }: Platform): Promise<void> {
  const isDue = (kind: (typeof KINDS)[number]): Prisma.ContestWhereInput => ({
    [`${kind}At`]: { lte: new Date() },
    [`${kind}Fired`]: false,
  });
  for (const { id } of await db.contest.findMany({ where: { OR: KINDS.map(isDue) }, select: { id: true } })) {
    await withContestLock(db, id, async (tx) => {
      for (const kind of KINDS) {
        // Marked and started in one transaction: once, whatever dies and when.
        const { count } = await tx.contest.updateMany({
          where: { id, ...isDue(kind) },
          data: { [`${kind}Fired`]: true },
        });
        if (count === 0) continue;
        const wouldTell = kind === 'friday' && (await awaitsReveal(tx, id));
        const started = wouldTell ? null : await startUnderLock(tx, id, { kind });
        await auditAs('schedule', tx, {
          contestId: id,
          action: started?.isNew ? `start-${kind}` : 'skip-start',
          subject: started === null ? '' : `#${started.id}`,
        });
      }
    });
  }
}
