import type { Answer } from '#api/routes.ts';
import { LIMITS } from '#core/limits.ts';
import { withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { CallTo } from '../http/call.ts';
import { readUpload } from '../http/upload.ts';
import { insertTeams } from '../teams/teams.ts';
import { planImport } from './changes.ts';
import { readRoster } from './read.ts';

type Import = 'POST /contests/:slug/teams/import';

/** Applies a roster, all or nothing. A preview gives the same answer, and changes nothing. */
export async function importRoster(call: CallTo<Import>, contestId: number): Promise<Answer<Import>> {
  const roster = await readRoster((await readUpload(call, LIMITS.listBytes)).bytes, call.query);
  return withContestLock(call.db, contestId, async (tx) => {
    const existing = await tx.team.findMany({
      where: { contestId },
      include: { members: { orderBy: { id: 'asc' } } },
    });
    const { answer, replacedIds, namedAfterStudents } = planImport(roster, existing, call.query);
    if (call.query.preview) return answer;

    const { teams } = answer;
    const added = teams.filter(({ isNew }) => isNew);
    const inserted = await insertTeams(
      tx,
      contestId,
      added.map(({ name, number }) => ({ name, number })),
    );
    for (const [index, team] of added.entries()) Object.assign(team, inserted[index]);
    await tx.team.updateMany({
      where: { id: { in: namedAfterStudents.map((index) => Number(teams[index].id)) } },
      data: { isNamedAfterStudent: true },
    });
    if (roster.listsStudents) {
      await tx.member.deleteMany({ where: { id: { in: replacedIds } } });
      const rows = teams.flatMap((team) => team.members.map((member) => ({ ...member, teamId: team.id })));
      // There may be thousands of rows, so they go as one value.
      await tx.$executeRaw`
        INSERT INTO "Member" ("teamId", name, email, ids)
        SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json) AS new("teamId" int, name text, email text, ids text[])`;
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
