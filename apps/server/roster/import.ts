import type { Answer } from '#api/routes.ts';
import { withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { CallTo } from '../http/call.ts';
import { readUpload } from '../http/upload.ts';
import { insertTeams } from '../teams/teams.ts';
import { planMembers } from './members.ts';
import { planTeams } from './plan.ts';
import { readRoster } from './read.ts';

type Import = 'POST /contests/:slug/teams/import';

/** Applies a roster, all or nothing. A preview gives the same answer, and changes nothing. */
export async function importRoster(call: CallTo<Import>, contestId: number): Promise<Answer<Import>> {
  const { preview, ignoreAccents, ...choices } = call.query;
  const roster = await readRoster((await readUpload(call)).bytes, choices);
  return withContestLock(call.db, contestId, async (tx) => {
    const existing = await tx.team.findMany({
      where: { contestId },
      include: { members: { orderBy: { id: 'asc' } } },
    });
    const planned = planTeams(roster, existing, ignoreAccents);
    const stored = existing.flatMap(({ name, members }) =>
      members.map((member) => ({ ...member, team: name })),
    );
    const { members, withoutTeam, changes, replacedIds } = planMembers(roster, planned, stored);
    const teams = planned.map(({ rows: _, ...team }, index) => ({ ...team, members: members[index] }));

    const replaced = new Set(replacedIds);
    const emptied = existing
      .filter((team) => team.members.length > 0 && team.members.every(({ id }) => replaced.has(id)))
      .filter(({ id }) => !teams.some((team) => team.id === id && team.members.length > 0))
      .map(({ name }) => name);
    const answer = { teams, withoutTeam, changes, emptied, ...roster.layout };
    if (preview) return answer;

    const added = teams.filter(({ isNew }) => isNew);
    const inserted = await insertTeams(
      tx,
      contestId,
      added.map(({ name, number }) => ({ name, number })),
    );
    for (const [index, team] of added.entries()) Object.assign(team, inserted[index]);
    if (roster.namesStudents)
      await tx.team.updateMany({
        where: { id: { in: teams.map(({ id }) => Number(id)) } },
        data: { isNamedAfterStudent: true },
      });
    if (roster.listsStudents) {
      await tx.member.deleteMany({ where: { id: { in: replacedIds } } });
      const rows = teams.flatMap((team) =>
        team.members.map((member) => ({ ...member, teamId: Number(team.id) })),
      );
      // There may be thousands of rows, so they go as three lists.
      await tx.$executeRaw`
        INSERT INTO "Member" ("teamId", name, email) SELECT * FROM unnest(
          ${rows.map(({ teamId }) => teamId)}::int[], ${rows.map(({ name }) => name)}::text[], ${rows.map(({ email }) => email)}::text[])`;
    }
    // The roster says who takes part, so a stranger must not join afterwards.
    await tx.contest.update({ where: { id: contestId }, data: { registrationOpen: false } });
    // No member goes into the log. An erasure finds the teams that are named after theirs.
    await audit(tx, call, {
      contestId,
      action: 'import-roster',
      subject: added.map(({ name }) => name).join(', '),
    });
    return answer;
  });
}
