// Erasure goes in short steps, so that the site keeps answering. The members go in the last one, so an erasure
// that is interrupted still knows the names when it is asked for again.
import { nameKey } from '#api/names.ts';
import { type Transaction, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { type Renaming, rewriteRecords } from './records.ts';
import { makeScrubber } from './scrub.ts';
import { neutralNames, personalNames } from './team-names.ts';
import { scrubTexts } from './texts.ts';
import { renameUploads } from './uploads.ts';

/** Removes the members, and their names wherever Joute may have copied them. It gives how many there were. */
export async function erasePeople(call: Call, contestId: number): Promise<number> {
  const { db } = call;
  const startedAt = (await db.$queryRaw<{ now: Date }[]>`SELECT now() AT TIME ZONE 'UTC' AS now`)[0].now;
  const teams = await db.team.findMany({ where: { contestId }, include: { members: true } });
  const members = teams.flatMap((team) => team.members);
  const scrub = await makeScrubber([
    ...members.flatMap(({ name, email }) => [name, email]),
    ...teams.flatMap(personalNames),
  ]);
  const names = neutralNames(teams, scrub);

  const renamings: Renaming[] = [];
  for (const team of teams.filter(({ isReference }) => !isReference)) {
    const name = names.get(team.id) ?? team.name;
    const { paths, store } = await renameUploads(db, team, scrub);
    const wasRenamed = names.has(team.id) || team.firstNameKey !== null;
    const renaming = { teamId: team.id, name, paths, wasRenamed };
    await rewriteRecords(db, renaming);
    await store();
    renamings.push(renaming);
  }
  await scrubTexts(db, contestId, scrub);

  await withContestLock(db, contestId, async (tx) => {
    await renameTeams(tx, contestId, names);
    await tx.member.deleteMany({ where: { id: { in: members.map(({ id }) => id) } } });
    // A match in hand would be saved with the old names. Under a new id, its task is done again.
    await tx.$executeRaw`UPDATE "Task" SET id = DEFAULT WHERE "contestId" = ${contestId} AND attempts > 0`;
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
