// What an organizer does to teams that exist.
import { nameKey } from '#api/names.ts';
import type { TeamChange } from '#api/teams.ts';
import { type Team, type Transaction, withContestLock } from '#store/database.ts';
import { parseTime } from '../contests/time.ts';
import { audit, describeChanges } from '../http/audit.ts';
import type { Call, CallTo } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { restartPractice } from '../practice/schedule.ts';
import { requireLater } from '../submissions/extensions.ts';
import { removeTeams } from '../teams/remove.ts';
import {
  requireRoom,
  requireUnique,
  type TeamWithMembers,
  teamsThatPlayed,
  teamsWithIds,
  viewStatus,
} from '../teams/teams.ts';

const listed = (teams: readonly Team[]): string => teams.map(({ name }) => name).join(', ');

export function changeTeam(call: Call<TeamChange>, { id, contestId }: Team): Promise<Team> {
  return withContestLock(call.db, contestId, async (tx) => {
    const [team] = await teamsWithIds(tx, contestId, [id]);
    const { disqualified, ...change } = call.body;
    if (change.deadline) change.deadline = await readDeadline(tx, team, change.deadline);
    const before = { name: team.name, number: team.number, ...viewStatus(team) };
    const { name, number, withdrawn, confirmed, deadline } = { ...before, ...change };
    const others = await tx.team.findMany({ where: { contestId, id: { not: id } } });
    requireUnique(others, change);
    if (before.withdrawn && !withdrawn) requireRoom(others, 1);

    const changed = await tx.team.update({
      where: { id },
      data: {
        name,
        nameKey: nameKey(name),
        firstNameKey: team.firstNameKey ?? team.nameKey,
        number,
        confirmed,
        disqualified,
        deadline,
        withdrawnAt: withdrawn ? (team.withdrawnAt ?? new Date()) : null,
      },
    });
    if (withdrawn !== before.withdrawn) await restartPractice(tx, contestId, id);
    if (disqualified === undefined || Object.keys(change).length > 0)
      await audit(tx, call, {
        contestId,
        action: 'change-team',
        subject: `${team.name}: ${describeChanges(before, change)}`,
      });
    if (changed.disqualified !== team.disqualified) await noteDisqualification(tx, call, team, changed);
    return changed;
  });
}

/** The moment that an organizer means, as the API writes one. */
async function readDeadline(tx: Transaction, team: Team, text: string): Promise<string> {
  const { timeZone } = await tx.contest.findUniqueOrThrow({ where: { id: team.contestId } });
  const deadline = parseTime(text, timeZone);
  // The contest's own may have overtaken it since it was saved.
  if (deadline.getTime() !== team.deadline?.getTime()) await requireLater(tx, team.contestId, deadline);
  return deadline.toISOString();
}

async function noteDisqualification(tx: Transaction, call: Call, before: Team, after: Team): Promise<void> {
  const { id: teamId, contestId, name, disqualified } = after;
  // The last rows are now other teams', so a reveal that has begun starts again.
  if ((before.disqualified === null) !== (disqualified === null))
    await tx.tournament.updateMany({
      where: { sealed: true, series: { participants: { some: { teamId } } } },
      data: { revealed: 0 },
    });
  await audit(
    tx,
    call,
    disqualified === null
      ? { contestId, action: 'undo-disqualification', subject: name }
      : { contestId, action: 'disqualify', subject: `${name}: ${disqualified}` },
  );
}

export function confirmTeams(
  call: CallTo<'POST /contests/:slug/teams/confirm'>,
  contestId: number,
): Promise<{ confirmed: number; withdrawn: number }> {
  return withContestLock(call.db, contestId, async (tx) => {
    const { confirm, withdraw } = call.body;
    const welcome = (await teamsWithIds(tx, contestId, confirm)).filter(({ confirmed }) => !confirmed);
    const leaving = (await teamsWithIds(tx, contestId, withdraw)).filter(({ withdrawnAt }) => !withdrawnAt);
    await tx.team.updateMany({ where: { id: { in: confirm } }, data: { confirmed: true } });
    await tx.team.updateMany({
      where: { id: { in: withdraw }, withdrawnAt: null },
      data: { withdrawnAt: new Date() },
    });
    if (welcome.length > 0)
      await audit(tx, call, { contestId, action: 'confirm-teams', subject: listed(welcome) });
    if (leaving.length > 0) {
      await restartPractice(tx, contestId, { in: leaving.map(({ id }) => id) });
      await audit(tx, call, { contestId, action: 'withdraw-teams', subject: listed(leaving) });
    }
    return { confirmed: welcome.length, withdrawn: leaving.length };
  });
}

/** It gives the teams as they were. */
export function deleteTeams(
  call: Call,
  contestId: number,
  ids: readonly number[],
): Promise<TeamWithMembers[]> {
  return withContestLock(call.db, contestId, async (tx) => {
    const teams = await teamsWithIds(tx, contestId, ids);
    const played = await teamsThatPlayed(tx, contestId);
    const kept = teams.filter(({ id }) => played.has(id));
    if (kept.length > 0) throw httpError(409, 'team-has-played', { teams: kept.map(({ name }) => name) });
    const deleted = await tx.team.findMany({ where: { id: { in: [...ids] } }, include: { members: true } });
    await removeTeams(tx, [...ids]);
    // Their names go with them, since one may be a student's.
    const subject = teams.map(({ number }) => `#${number}`).join(', ');
    if (teams.length > 0) await audit(tx, call, { contestId, action: 'delete-teams', subject });
    return deleted;
  });
}
