// Erasure goes in short steps, so that the site keeps answering. The members go in the last one, so an erasure
// that is interrupted still knows the names when it is asked for again.
import { nameKey } from '#api/names.ts';
import { lookUp } from '#core/ids.ts';
import { type Database, type Transaction, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { renameInPoints } from '../submissions/references.ts';
import { idKey } from '../teams/students.ts';
import type { TeamWithMembers } from '../teams/teams.ts';
import { type Renaming, rewriteRecords } from './records.ts';
import { makeScrubber, type Scrub } from './scrub.ts';
import { type ErasedTeam, neutralNames, personalNames } from './team-names.ts';
import { scrubAuditLog, scrubReasons, scrubTexts } from './texts.ts';
import { renameUploads } from './uploads.ts';

/** A team that is called "Le" or "Do" must not take that word out of every sentence. Only the audit log names teams so briefly. */
const SHORTEST_IN_PROSE = 4;

export function scrubberFor(teams: readonly TeamWithMembers[], shortest = 0): Promise<Scrub> {
  const members = teams.flatMap((team) => team.members);
  // The first part of an address is often a login. If it is one plain word, it may be any word.
  const logins = members.map(({ email }) => email.split('@')[0]).filter((login) => /\P{L}/u.test(login));
  const ids = [...members.flatMap((member) => member.ids), ...logins];
  return makeScrubber([
    ...members.flatMap(({ name, email }) => [name, email]),
    ...[...ids, ...ids.map(idKey), ...teams.flatMap(personalNames)].filter(
      ({ length }) => length >= shortest,
    ),
  ]);
}

/** A contest's teams and references, and which of them a student's name may have reached. */
export async function readPeople(db: Database, contestId: number): Promise<ErasedTeam[]> {
  const teams = await db.team.findMany({ where: { contestId }, include: { members: true } });
  const copies = await db.submission.groupBy({
    by: ['teamId'],
    where: { team: { contestId, isReference: true }, isFromTeam: true },
  });
  return teams.map((team) => ({
    ...team,
    hasStudentsWork: !team.isReference || copies.some(({ teamId }) => teamId === team.id),
  }));
}

/** A later erasure would not know the students of deleted teams, so their names leave the audit log, the reasons and the references with them. */
export async function forgetStudents(
  { db }: Call,
  contestId: number,
  deleted: readonly TeamWithMembers[],
): Promise<void> {
  const scrub = await scrubberFor(deleted);
  await scrubAuditLog(db, contestId, scrub);
  await scrubReasons(db, contestId, await scrubberFor(deleted, SHORTEST_IN_PROSE));
  const teams = await readPeople(db, contestId);
  const names = neutralNames(teams, scrub);
  for (const { id, name: former, isReference } of teams) {
    const name = names.get(id);
    if (!isReference || name === undefined) continue;
    await withContestLock(db, contestId, async (tx) => {
      await tx.team.update({ where: { id }, data: { name, nameKey: nameKey(name) } });
      await renameInPoints(tx, contestId, former, name);
    });
    await rewriteRecords(db, { teamId: id, name, wasRenamed: true, paths: new Map() });
  }
}

/** Removes the members, and their names and ids wherever Joute may have copied them. It gives how many there were. */
export async function erasePeople(call: Call, contestId: number): Promise<number> {
  const { db } = call;
  const startedAt = (await db.$queryRaw<{ now: Date }[]>`SELECT now() AT TIME ZONE 'UTC' AS now`)[0].now;
  const teams = await readPeople(db, contestId);
  const members = teams.flatMap((team) => team.members);
  const [scrub, scrubNames] = [await scrubberFor(teams, SHORTEST_IN_PROSE), await scrubberFor(teams)];
  const names = neutralNames(teams, scrubNames);

  const renamings: Renaming[] = [];
  for (const team of teams.filter(({ hasStudentsWork }) => hasStudentsWork)) {
    const name = names.get(team.id) ?? team.name;
    const { paths, store } = await renameUploads(call, team, scrub);
    const wasRenamed = names.has(team.id) || team.firstNameKey !== null;
    const renaming = { teamId: team.id, name, paths, wasRenamed };
    await rewriteRecords(db, renaming);
    await store();
    renamings.push(renaming);
  }
  await scrubTexts(db, contestId, { prose: scrub, names: scrubNames });

  await withContestLock(db, contestId, async (tx) => {
    await renameTeams(tx, contestId, names);
    for (const { id, name, isReference } of teams)
      if (isReference && names.has(id)) await renameInPoints(tx, contestId, name, lookUp(names, id));
    await tx.member.deleteMany({ where: { id: { in: members.map(({ id }) => id) } } });
    // A try's files are gone, so the names of them in its record cannot be found. It is no result.
    await tx.$executeRaw`
      WITH tries AS (
        DELETE FROM "Match" WHERE purpose = 'try' AND "ownerId" IN (
          SELECT p.id FROM "Participant" p JOIN "Team" team ON team.id = p."teamId" WHERE team."contestId" = ${contestId})
        RETURNING seats
      ) DELETE FROM "Participant" WHERE id IN (SELECT unnest(seats) FROM tries)`;
    // A match in hand would be saved with the old names. Under a new id, its task is done again.
    await tx.$executeRaw`UPDATE "Task" SET id = DEFAULT WHERE "contestId" = ${contestId} AND attempts > 0`;
    // A fault's message names files. The upload is asked that exercise again, under its new names.
    await tx.answer.deleteMany({ where: { fault: { not: null }, exercise: { team: { contestId } } } });
    await audit(tx, call, { contestId, action: 'erase-people', subject: String(members.length) });
  });
  for (const renaming of renamings) await rewriteRecords(db, renaming, startedAt);
  return members.length;
}

async function renameTeams(
  tx: Transaction,
  contestId: number,
  names: ReadonlyMap<number, string>,
): Promise<void> {
  const renamed = [...names.values()];
  await tx.$executeRaw`
    UPDATE "Team" team SET name = new.name, "nameKey" = new.key
    FROM unnest(${[...names.keys()]}::int[], ${renamed}::text[], ${renamed.map(nameKey)}::text[]) AS new(id, name, key)
    WHERE team.id = new.id`;
  await tx.team.updateMany({
    where: { contestId },
    data: { firstNameKey: null, isNamedAfterStudent: false },
  });
}
