import { type Contest, type Transaction, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';

/** Removes these teams, with their members, their uploads and every match that they are in. */
export async function removeTeams(tx: Transaction, ids: number[]): Promise<void> {
  const ofTeam = { where: { teamId: { in: ids } } };
  // Rows are taken in the order in which a worker locks them: a check's task, or a match and then its task.
  await tx.task.deleteMany({ where: { ...ofTeam.where, kind: 'check' } });
  // The opponent of a single match belongs to no series, so it is found by its seat.
  await tx.$executeRaw`
    WITH own AS (SELECT array_agg(id) AS ids FROM "Participant" WHERE "teamId" = ANY(${ids}::int[])),
      matches AS (
        DELETE FROM "Match" WHERE id IN (
          SELECT m.id FROM "Match" m, unnest((SELECT ids FROM own)) AS p(id) WHERE m.seats @> ARRAY[p.id]
          UNION SELECT id FROM "Match" WHERE "ownerId" IN (SELECT unnest(ids) FROM own)
        ) RETURNING seats, "seriesId"
      )
    DELETE FROM "Participant" WHERE id IN (SELECT unnest(seats) FROM matches WHERE "seriesId" IS NULL)`;
  await tx.participant.deleteMany(ofTeam);
  await tx.submission.deleteMany(ofTeam);
  await tx.member.deleteMany(ofTeam);
  await tx.card.deleteMany(ofTeam);
  await tx.team.deleteMany({ where: { id: { in: ids } } });
}

/** Removes every row of a contest. Only a line in the audit log says that it was there. */
export async function deleteContest(call: Call, { id: contestId, slug }: Contest): Promise<void> {
  await withContestLock(call.db, contestId, async (tx) => {
    const inContest = { where: { contestId } };
    await tx.task.deleteMany({ where: { contestId, kind: 'check' } });
    await tx.match.deleteMany({ where: { series: { contestId } } });
    const teams = await tx.team.findMany({ ...inContest, select: { id: true } });
    await removeTeams(
      tx,
      teams.map(({ id }) => id),
    );
    await tx.participant.deleteMany({ where: { series: { contestId } } });
    await tx.rejudge.deleteMany({ where: { tournament: { contestId } } });
    await tx.tournament.deleteMany(inContest);
    await tx.draw.deleteMany({ where: { series: { contestId } } });
    await tx.series.deleteMany(inContest);
    await tx.stage.deleteMany(inContest);
    await tx.announcement.deleteMany(inContest);
    await tx.auditEntry.deleteMany(inContest);
    await tx.contest.delete({ where: { id: contestId } });
    await audit(tx, call, { contestId: null, action: 'delete-contest', subject: slug });
  });
  // Its open pages reconnect, and learn that it has gone.
  call.broadcaster.close();
}
