// A reference is stored as a team that nobody can sign in to, so it is checked, scheduled and judged as teams are.

import type { ReferenceView } from '#api/references.ts';
import { HIGHEST_NUMBER } from '#api/teams.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { type Contest, withContestLock } from '#store/database.ts';
import { gameOf } from '../contests/contests.ts';
import { ownSettingsOf } from '../contests/stages.ts';
import { audit } from '../http/audit.ts';
import { type Call, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { restartPractice } from '../practice/schedule.ts';
import { storeSubmission } from '../submissions/submissions.ts';
import { teamStates } from '../submissions/team-states.ts';
import { findByName, freeNumber, insertTeams } from '../teams/teams.ts';
import { fireScheduledStarts } from '../tournaments/schedule.ts';

export async function listReferences(call: Call, contestId: number): Promise<ReferenceView[]> {
  return (await teamStates(call, contestId, true))
    .filter(({ withdrawn }) => !withdrawn)
    .map(({ id, name, entry, latest }) => ({ id, name, entry, latest }));
}

export async function addReference(
  call: Call,
  contest: Contest,
  name: string,
  file: StrategyFile,
): Promise<number> {
  const contestId = contest.id;
  // Teams choose an opponent by its name.
  if (gameOf(call, contest).house.has(name)) throw httpError(409, 'name-taken.reference');
  const now = new Date();
  await fireScheduledStarts(call, now, contestId);
  const teamId = await withContestLock(call.db, contestId, async (tx) => {
    const teams = await tx.team.findMany({ where: { contestId } });
    const known = findByName(teams, name);
    if (known?.isReference === false) throw httpError(409, 'name-taken.reference');
    const others = teams.filter((team) => team.isReference && team.withdrawnAt === null && team !== known);
    if (others.length >= LIMITS.referencesPerContest)
      throw httpError(409, 'contest-full.references', { count: LIMITS.referencesPerContest });

    // Its number is one that no team can have.
    const number = freeNumber(new Set(teams.map((team) => team.number)), HIGHEST_NUMBER + 1);
    const { id } = known ?? (await insertTeams(tx, contestId, [{ name, number, isReference: true }]))[0];
    if (known?.withdrawnAt) {
      // The file that was removed must not play again if the new one is rejected.
      await tx.submission.updateMany({
        where: { teamId: id, status: 'accepted' },
        data: { status: 'rejected' },
      });
      await tx.team.update({ where: { id }, data: { withdrawnAt: null } });
    }
    await storeSubmission(tx, { contestId, teamId: id }, file, { receivedAt: now, ignoresDeadline: true });
    await audit(tx, call, { contestId, action: 'add-reference', subject: known?.name ?? name });
    return id;
  });
  call.dispatcher.wake();
  return teamId;
}

export async function removeReference(call: Call): Promise<number> {
  const where = { id: idIn(call), isReference: true, withdrawnAt: null };
  const { id, contestId, name } = found(await call.db.team.findUnique({ where }), 'not-found.strategy');
  await withContestLock(call.db, contestId, async (tx) => {
    const contest = await tx.contest.findUniqueOrThrow({
      where: { id: contestId },
      include: { stages: true },
    });
    const all = [settingsOf(contest), ...contest.stages.map(ownSettingsOf)];
    if (all.some(({ pointsByReference }) => pointsByReference?.some((each) => each.name === name)))
      throw httpError(409, 'gives-points', { name });
    await tx.team.update({ where: { id }, data: { withdrawnAt: new Date() } });
    await restartPractice(tx, contestId, id);
    await audit(tx, call, { contestId, action: 'remove-reference', subject: name });
  });
  return id;
}
