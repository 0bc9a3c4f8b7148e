import { type Contest, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';

/** Removes every row of a contest. Only a line in the audit log says that it was there. */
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
    await tx.draw.deleteMany({ where: { series: { contestId } } });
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
