import { type Contest, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { removeTeams } from '../teams/remove.ts';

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
    await tx.batch.deleteMany({ where: { series: { contestId } } });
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
