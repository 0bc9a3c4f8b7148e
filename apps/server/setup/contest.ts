import { isDeepStrictEqual } from 'node:util';
import type { ContestChange } from '#api/contests.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { withContestLock } from '#store/database.ts';
import { gameOf, readContest, viewContest, type WholeContest } from '../contests/contests.ts';
import { makeContestSettings } from '../contests/settings.ts';
import { audit, describeChanges } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { restartPractice } from '../practice/schedule.ts';
import { changeSchedule } from '../tournaments/schedule.ts';
import { checkStages, requireReferences, sealStages } from './stages.ts';

/** A tournament keeps the settings that it was started with, so none of this alters a played match. */
export function changeContest(call: Call<ContestChange>, id: number): Promise<WholeContest> {
  const { settings: chosen, schedule, sealed, ...plain } = call.body;
  return withContestLock(call.db, id, async (tx) => {
    const before = await readContest(tx, id);
    const settings =
      chosen === undefined
        ? settingsOf(before)
        : makeContestSettings(gameOf(call, before).game, chosen, settingsOf(before));
    await requireReferences(tx, id, chosen?.pointsByReference);
    await tx.contest.update({ where: { id }, data: { ...plain, settings: { ...settings } } });
    if (schedule !== undefined) await changeSchedule(tx, before, schedule);
    if (!isDeepStrictEqual(ofPractice(settingsOf(before)), ofPractice(settings)))
      await restartPractice(tx, id);
    if (sealed !== undefined) await sealStages(tx, { contestId: id, weight: { gt: 0 } }, sealed);
    const after = await readContest(tx, id);
    if (chosen !== undefined) checkStages(call, after);
    await audit(tx, call, {
      contestId: id,
      action: 'change-contest',
      // A stage's key in the schedule may be the name of a setting too, so the two are compared apart.
      subject: [flatten, scheduleOf]
        .map((part) => describeChanges(part(before), part(after)))
        .filter(Boolean)
        .join(', '),
    });
    return after;
  });
}

/** Practice starts again if any of these settings changes. */
function ofPractice(settings: ContestSettings): object {
  const { moveMs, languageMoveMs, maxTurns, rules, seats, practice, ladder, openings } = settings;
  return { moveMs, languageMoveMs, maxTurns, rules, seats, practice, ladder, isMixed: openings === 'mixed' };
}

const scheduleOf = (contest: WholeContest): object => viewContest(contest).schedule;

function flatten(contest: WholeContest): object {
  const { name, registrationOpen, confirmsTeams, sealed } = viewContest(contest);
  const settings = settingsOf(contest);
  const { rules, pointsByReference: targets, languageMoveMs: times, ...others } = settings;
  const languages = settings.languages.join(', ');
  const languageMoveMs =
    Object.entries(times)
      .map((time) => time.join(': '))
      .join(', ') || null;
  const pointsByReference = targets?.map((target) => `${target.name}: ${target.points}`).join(', ') ?? null;
  return {
    ...rules,
    name,
    registrationOpen,
    confirmsTeams,
    sealed,
    ...others,
    languages,
    languageMoveMs,
    pointsByReference,
  };
}
