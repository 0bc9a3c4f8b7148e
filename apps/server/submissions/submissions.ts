import { createHash } from 'node:crypto';
import type { SubmissionView } from '#core/api.ts';
import { LIMITS } from '#core/limits.ts';
import type { StrategyFile } from '#core/loaded-game.ts';
import { type Contest, type Database, type Submission, withContestLock } from '#store/database.ts';
import { HttpError } from '../http/errors.ts';

export type Listed = Omit<Submission, 'source'>;
export const WITHOUT_SOURCE = { source: true } as const;

export function receiveSubmission(
  db: Database,
  contest: Contest,
  teamId: number,
  { fileName, bytes }: StrategyFile,
): Promise<Listed> {
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return withContestLock(db, contest.id, async (tx) => {
    // A tournament waits for earlier checks, so no team may pile them up.
    if (
      (await tx.submission.count({ where: { teamId, status: 'checking' } })) >= LIMITS.waitingChecksPerTeam
    ) {
      const message = `Your team has ${LIMITS.waitingChecksPerTeam} uploads waiting for their check. Wait for a verdict, then try again.`;
      throw new HttpError(429, 'rate-limited', message);
    }
    return tx.submission.create({
      data: { teamId, fileName, source: new Uint8Array(bytes), sha256 },
      omit: WITHOUT_SOURCE,
    });
  });
}

export function viewSubmission({ id, status, message, stuck, fileName, receivedAt }: Listed): SubmissionView {
  return {
    id,
    status,
    message: stuck
      ? 'The judge could not check this file, through no fault of yours. Tell an organizer.'
      : message,
    fileName,
    receivedAt: receivedAt.toISOString(),
  };
}
