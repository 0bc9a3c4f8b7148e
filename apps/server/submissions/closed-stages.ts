import type { StageEntry } from '#api/submissions.ts';
import type { Transaction } from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import { found } from '../http/errors.ts';
import { deadlineFor, deadlineInRun, LATEST_RUN, readExtension, startedDespite } from './extensions.ts';

/**
 * A team's entry in each stage that has a deadline, once that has passed or the stage has started,
 * and in each stage that did not wait for its extension.
 */
export async function closedStagesOf(tx: Transaction, teamId: number): Promise<StageEntry[]> {
  const team = found(await tx.team.findUnique({ where: { id: teamId } }), 'not-found.team');
  const started = startedDespite(await readExtension(tx, team, { isOrganizer: false })).map(({ key }) => key);
  const stages = await tx.stage.findMany({
    where: {
      contestId: team.contestId,
      OR: [
        { deadline: { not: null } },
        { tournaments: { some: { deadline: { not: null } } } },
        { key: { in: started } },
      ],
    },
    orderBy: { id: 'asc' },
    include: {
      tournaments: {
        ...LATEST_RUN,
        include: { series: { select: { status: true, participants: { where: { teamId } } } } },
      },
    },
  });
  const closed: StageEntry[] = [];
  for (const { key, deadline, startsAt, fired, tournaments } of stages) {
    const latest = tournaments.at(0);
    const isFinished = latest?.series.status === 'finished';
    // A start that is scheduled, or a new deadline, is for another run.
    const isOver =
      isFinished && (startsAt === null || fired) && latest.deadline?.getTime() === deadline?.getTime();
    const run = isFinished && !isOver ? undefined : latest;
    const closesAt = run === undefined ? deadlineFor(team, deadline) : deadlineInRun(teamId, run);
    const isClosed =
      run === undefined
        ? closesAt !== null && closesAt <= new Date()
        : closesAt !== null || started.includes(key);
    if (!isClosed) continue;
    // A run takes its teams only from a public result, so this gives no seal away.
    if (run?.qualification && run.series.participants.length === 0) continue;
    const entry =
      run?.series.participants.at(0) ??
      (
        await findEntries(
          tx,
          { id: teamId },
          { withUnchecked: true, cutOff: run?.lastSubmissionId, deadline: closesAt },
        )
      ).at(0);
    closed.push({ stage: key, entry: entry?.submissionId ?? null, isOver });
  }
  return closed;
}
