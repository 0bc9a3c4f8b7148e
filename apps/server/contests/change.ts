import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { ACTIVE_STATUSES } from '#core/api.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { type Contest, withContestLock } from '#store/database.ts';
import { audit, describeChanges } from '../audit/audit.ts';
import { nameSchema } from '../http/name.ts';
import type { Call } from '../http/route.ts';
import { restartPractice } from '../practice/schedule.ts';
import { gameOf, viewContest } from './contests.ts';
import { makeSchedule, scheduleSchema } from './schedule.ts';
import { makeContestSettings, settingsOf, settingsSchema } from './settings.ts';

export const changeSchema = z
  .strictObject({
    name: nameSchema,
    registrationOpen: z.boolean(),
    sealed: z.boolean(),
    settings: settingsSchema,
    schedule: scheduleSchema,
  })
  .partial();

/** A tournament keeps the settings that it was started with, so none of this alters a played match. */
export function changeContest(call: Call<z.infer<typeof changeSchema>>, id: number): Promise<Contest> {
  const { settings: chosen, schedule, ...plain } = call.body;
  return withContestLock(call.db, id, async (tx) => {
    const before = await tx.contest.findUniqueOrThrow({ where: { id } });
    const settings =
      chosen === undefined
        ? settingsOf(before)
        : makeContestSettings(gameOf(call, before).game, chosen, settingsOf(before));
    const after = await tx.contest.update({
      where: { id },
      data: { ...plain, settings: { ...settings }, ...(schedule && makeSchedule(before, schedule)) },
    });
    if (!isDeepStrictEqual(ofPractice(settingsOf(before)), ofPractice(settings)))
      await restartPractice(tx, { contestId: id });
    if (after.sealed && !before.sealed) {
      await tx.tournament.updateMany({
        where: { contestId: id, kind: 'saturday', status: { in: ACTIVE_STATUSES } },
        data: { sealed: true },
      });
    }
    await audit(
      call,
      { contestId: id, action: 'change-contest', subject: describeChanges(flatten(before), flatten(after)) },
      tx,
    );
    return after;
  });
}

/** Practice results stand for as long as these do. */
function ofPractice({ moveMs, maxTurns, rules, practice, openings }: ContestSettings): object {
  return { moveMs, maxTurns, rules, practice, isMixed: openings === 'mixed' };
}

function flatten(contest: Contest): object {
  const { settings: _, schedule, ...plain } = viewContest(contest);
  const { rules, ...others } = settingsOf(contest);
  return { ...rules, ...plain, ...others, ...schedule };
}
