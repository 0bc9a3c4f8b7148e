// Removing what is stored: a contest's people, or the whole contest.
import { nameKey } from '#api/names.ts';
import type { Member } from '#api/teams.ts';
import { entryName } from '#core/text/text.ts';
import { type Contest, type Team, type Transaction, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { findByName } from '../teams/teams.ts';

const ERASED = '…';

/** Removes the members, and their names wherever Joute may have copied them. It gives how many there were. */
export function erasePeople(call: Call, contestId: number): Promise<number> {
  return withContestLock(call.db, contestId, async (tx) => {
    const members = await tx.member.findMany({ where: { team: { contestId } } });
    const names = patternOf(members);
    const scrub = (text: string): string => text.normalize().replace(names, ERASED);
    const teams = await tx.team.findMany({ where: { contestId, isReference: false } });
    for (const team of teams) {
      if (scrub(team.name) !== team.name) await renameTeam(tx, team, teams);
      await renameFiles(tx, team);
    }
    await tx.team.updateMany({ where: { contestId }, data: { firstNameKey: null } });

    for (const { id, action, subject } of await tx.auditEntry.findMany({ where: { contestId } })) {
      // A file's name may spell a student's in any way, so it goes whole.
      const kept =
        action === 'collect'
          ? ''
          : scrub(action === 'read-source' ? subject.replace(/: .* #/, ': #') : subject);
      if (kept !== subject) await tx.auditEntry.update({ where: { id }, data: { subject: kept } });
    }
    for (const { id, subject } of await tx.rejudge.findMany({ where: { tournament: { contestId } } }))
      await tx.rejudge.update({ where: { id }, data: { subject: scrub(subject) } });
    for (const { id, text } of await tx.announcement.findMany({ where: { contestId } }))
      await tx.announcement.update({ where: { id }, data: { text: scrub(text) } });

    await tx.member.deleteMany({ where: { team: { contestId } } });
    await audit(tx, call, { contestId, action: 'erase-people', subject: String(members.length) });
    return members.length;
  });
}

/** Matches each address, and each whole name in either order. */
function patternOf(members: readonly Member[]): RegExp {
  const spellings = members.flatMap(({ name, email }) => {
    const words = name
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(RegExp.escape);
    const orders = words.map((_, index) =>
      [...words.slice(index), ...words.slice(0, index)].join('[\\s,_-]*'),
    );
    return email.includes('@') ? [RegExp.escape(email), ...orders] : orders;
  });
  const anyOf = spellings.sort((a, b) => b.length - a.length).join('|') || '(?!)';
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${anyOf})(?![\\p{L}\\p{N}])`, 'giu');
}

/** In a contest of individuals, a team has its student's name. So do the records of its matches. */
async function renameTeam(tx: Transaction, team: Team, teams: readonly Team[]): Promise<void> {
  let name = `Team ${team.number}`;
  while (findByName(teams, name) !== undefined) name += '′';
  await tx.team.update({ where: { id: team.id }, data: { name, nameKey: nameKey(name) } });
  await tx.$executeRaw`
    UPDATE "Match" SET record = regexp_replace(record, '"players":\\[("(?:[^"\\\\]|\\\\.)*"),("(?:[^"\\\\]|\\\\.)*")\\]',
      CASE WHEN seats[1] = p.id THEN ${`"players":[${JSON.stringify(name)},\\2]`} ELSE ${`"players":[\\1,${JSON.stringify(name)}]`} END)
    FROM "Participant" p
    WHERE p."teamId" = ${team.id} AND p.id = ANY(seats) AND purpose = 'tournament' AND "Match"."seriesId" IN (
      SELECT id FROM "Series" WHERE "contestId" = ${team.contestId})`;
}

/** Students name their files as they like, and a check's verdict quotes the name. */
async function renameFiles(tx: Transaction, { id, number }: Team): Promise<void> {
  const plain = `${entryName(number)}.ts`;
  await tx.$executeRaw`
    UPDATE "Submission" SET "fileName" = ${plain}, message = replace(message, "fileName" || ':', ${`${plain}:`})
    WHERE "teamId" = ${id} AND "fileName" <> ${plain}`;
}

export async function deleteContest(call: Call, { id: contestId, slug }: Contest): Promise<void> {
  await withContestLock(call.db, contestId, async (tx) => {
    const [inContest, ofTeam] = [{ where: { contestId } }, { where: { team: { contestId } } }];
    // Rows are taken in the order in which a worker locks them: a check's task, or a match and then its task.
    await tx.task.deleteMany({ where: { contestId, kind: 'check' } });
    // A friendly's house strategy belongs to no team and no series, so it is found by its seat.
    await tx.$executeRaw`
      WITH matches AS (
        DELETE FROM "Match" WHERE "seriesId" IN (SELECT id FROM "Series" WHERE "contestId" = ${contestId})
          OR "ownerId" IN (SELECT p.id FROM "Participant" p JOIN "Team" t ON t.id = p."teamId" WHERE t."contestId" = ${contestId})
        RETURNING seats
      ) DELETE FROM "Participant" WHERE id IN (SELECT unnest(seats) FROM matches)`;
    await tx.participant.deleteMany({ where: { OR: [{ team: { contestId } }, { series: { contestId } }] } });
    await tx.rejudge.deleteMany({ where: { tournament: { contestId } } });
    await tx.tournament.deleteMany(inContest);
    await tx.series.deleteMany(inContest);
    await tx.stage.deleteMany(inContest);
    await tx.submission.deleteMany(ofTeam);
    await tx.member.deleteMany(ofTeam);
    await tx.card.deleteMany(ofTeam);
    await tx.team.deleteMany(inContest);
    await tx.announcement.deleteMany(inContest);
    await tx.auditEntry.deleteMany(inContest);
    await tx.contest.delete({ where: { id: contestId } });
    await audit(tx, call, { contestId: null, action: 'delete-contest', subject: slug });
  });
  // Its open pages reconnect, and learn that it has gone.
  call.broadcaster.close();
}
