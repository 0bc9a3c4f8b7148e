import type { ContestChange } from '#api/contests.ts';
import { type MessageKey, readStored } from '#api/messages/message.ts';
import type { SkippedStart } from '#api/organizing.ts';
import { type Stage, type Transaction, withContestLock } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { settingsOfStage, stageCalled } from '../contests/stages.ts';
import { parseTime } from '../contests/time.ts';
import { audit } from '../http/audit.ts';
import { httpError } from '../http/errors.ts';
import type { Platform } from '../http/platform.ts';
import { findSealAtRisk } from './seal.ts';
import { startEvent, startUnderLock } from './start.ts';

export async function changeSchedule(
  tx: Transaction,
  contest: WholeContest,
  chosen: NonNullable<ContestChange['schedule']>,
): Promise<void> {
  const { timeZone = contest.timeZone, opening, deadline, ...starts } = chosen;
  const read = (text: string | null | undefined, current: Date | null): Date | null =>
    text === undefined ? current : text === null ? null : parseTime(text, timeZone);
  await tx.contest.update({
    where: { id: contest.id },
    data: {
      timeZone,
      opensAt: read(opening, contest.opensAt),
      deadline: read(deadline, contest.deadline),
    },
  });
  for (const [key, start] of Object.entries(starts))
    await scheduleStart(tx, stageCalled(contest.stages, key), read(start, null));
}

export async function scheduleStart(tx: Transaction, stage: Stage, startsAt: Date | null): Promise<void> {
  // Saving the same time again must not fire it again.
  if (startsAt?.getTime() === stage.startsAt?.getTime()) return;
  if (startsAt !== null && startsAt.getTime() <= Date.now())
    throw httpError(400, 'invalid-request.past-start');
  await tx.stage.update({ where: { id: stage.id }, data: { startsAt, fired: false, skipped: null } });
}

export function skippedStarts({ stages }: WholeContest): SkippedStart[] {
  return stages.flatMap(({ key, startsAt, skipped }) => {
    if (startsAt === null || skipped === null) return [];
    const { text, said } = readStored(skipped);
    return { kind: key, at: startsAt.toISOString(), reason: text, said };
  });
}

/** A new version of the game may refuse a stage's own settings. Its start is then skipped, since every later upload waits for it. */
async function findUnplayable(
  tx: Transaction,
  games: Platform['games'],
  stage: Stage,
): Promise<'start-failed' | null> {
  const contest = await tx.contest.findUniqueOrThrow({ where: { id: stage.contestId } });
  const game = games.get(contest.game)?.game;
  try {
    if (game !== undefined) settingsOfStage(game, contest, stage);
    return null;
  } catch {
    return 'start-failed';
  }
}

/**
 * Fires the starts that are due, those that fell due while the server was down too. A start's cut-off is
 * its scheduled time. So it waits for the uploads that arrived before then, and whoever stores a later
 * upload calls this first.
 */
export async function fireScheduledStarts(
  { db, arrivals, games }: Platform,
  dueBy = new Date(),
  ofContest?: number,
): Promise<void> {
  const due = await db.stage.findMany({
    where: { contestId: ofContest, fired: false, startsAt: { lte: dueBy } },
    orderBy: [{ startsAt: 'asc' }, { id: 'asc' }],
  });
  for (const { id, contestId, startsAt } of due) {
    await arrivals.settledBefore(startsAt as Date, contestId);
    await withContestLock(db, contestId, async (tx) => {
      // It is marked and started in one transaction, so it starts once, whatever dies and when.
      const { count } = await tx.stage.updateMany({
        where: { id, startsAt, fired: false },
        data: { fired: true },
      });
      if (count === 0) return;
      const stage = await tx.stage.findUniqueOrThrow({ where: { id } });
      const refusal = (await findSealAtRisk(tx, stage)) ?? (await findUnplayable(tx, games, stage));
      const started = refusal === null ? await startUnderLock(tx, games, stage) : null;
      if (!started?.isNew)
        await tx.stage.update({
          where: { id },
          data: { skipped: refusal ?? ('under-way' satisfies MessageKey) },
        });
      await audit(
        tx,
        'schedule',
        started?.isNew
          ? startEvent(stage, started.id)
          : { contestId, action: 'skip-start', subject: started === null ? '' : `#${started.id}` },
      );
    });
  }
}
