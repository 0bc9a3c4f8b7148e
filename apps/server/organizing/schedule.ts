import type { ContestChange } from '#api/contests.ts';
import type { MessageKey } from '#api/messages/message.ts';
import { readStored } from '#api/messages/message.ts';
import type { SkippedStart } from '#api/organizing.ts';
import type { StageKey } from '#core/ranking/stages.ts';
import type { Transaction } from '#store/database.ts';
import { withContestLock } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { parseTime } from '../contests/time.ts';
import { audit } from '../http/audit.ts';
import { httpError } from '../http/errors.ts';
import type { Platform } from '../http/platform.ts';
import { wouldBreakSeal } from '../tournaments/seal.ts';
import { startUnderLock } from '../tournaments/start.ts';

export async function changeSchedule(
  tx: Transaction,
  contest: WholeContest,
  chosen: NonNullable<ContestChange['schedule']>,
): Promise<void> {
  const { timeZone = contest.timeZone } = chosen;
  const read = (text: string | null | undefined, current: Date | null): Date | null =>
    text === undefined ? current : text === null ? null : parseTime(text, timeZone);
  await tx.contest.update({
    where: { id: contest.id },
    data: {
      timeZone,
      opensAt: read(chosen.opening, contest.opensAt),
      deadline: read(chosen.deadline, contest.deadline),
    },
  });
  for (const { id, key, startsAt: current } of contest.stages) {
    const startsAt = read(chosen[key as StageKey], current);
    // Saving the same time again must not fire it again.
    if (startsAt?.getTime() === current?.getTime()) continue;
    if (startsAt !== null && startsAt.getTime() <= Date.now())
      throw httpError(400, 'invalid-request.past-start');
    await tx.stage.update({ where: { id }, data: { startsAt, fired: false, skipped: null } });
  }
}

export function skippedStarts({ stages }: WholeContest): SkippedStart[] {
  return stages.flatMap(({ key, startsAt, skipped }) => {
    if (startsAt === null || skipped === null) return [];
    const { text, said } = readStored(skipped);
    return { kind: key as StageKey, at: startsAt.toISOString(), reason: text, said };
  });
}

/**
 * Fires the starts that are due, those that fell due while the server was down too. A start's cut-off is
 * its scheduled time. So it waits for the uploads that arrived before then, and whoever stores a later
 * upload calls this first.
 */
export async function fireScheduledStarts(
  { db, arrivals }: Platform,
  dueBy = new Date(),
  ofContest?: number,
): Promise<void> {
  const due = await db.stage.findMany({
    where: { contestId: ofContest, fired: false, startsAt: { lte: dueBy } },
    orderBy: { id: 'asc' },
  });
  for (const stage of due) {
    const { id, contestId, startsAt } = stage;
    await arrivals.settledBefore(startsAt as Date, contestId);
    await withContestLock(db, contestId, async (tx) => {
      // It is marked and started in one transaction, so it starts once, whatever dies and when.
      const { count } = await tx.stage.updateMany({
        where: { id, startsAt, fired: false },
        data: { fired: true },
      });
      if (count === 0) return;
      const started = (await wouldBreakSeal(tx, stage)) ? null : await startUnderLock(tx, stage);
      const skipped: MessageKey = started === null ? 'sealed.start' : 'under-way';
      if (!started?.isNew) await tx.stage.update({ where: { id }, data: { skipped } });
      await audit(tx, 'schedule', {
        contestId,
        action: started?.isNew ? `start-${stage.key as StageKey}` : 'skip-start',
        subject: started === null ? '' : `#${started.id}`,
      });
    });
  }
}
