import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import type { SubmissionView } from '#core/api.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import type { StoredWarning } from '#store/claims.ts';
import {
  type Contest,
  type Database,
  type Submission,
  type Transaction,
  withContestLock,
} from '#store/database.ts';
import { refuse } from '../auth/caller.ts';
import { requireBeforeDeadline } from '../contests/schedule.ts';
import { found, HttpError } from '../http/errors.ts';
import { type Call, idIn } from '../http/route.ts';
import type { Platform } from '../platform.ts';

export type Listed = Omit<Submission, 'source'>;
export const WITHOUT_SOURCE = { source: true } as const;

export function sha256Of(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** They would only wait for the contest's lock, each holding a connection that the rest of the site needs. */
const fewAtATime = pLimit(2);

export function receiveSubmission(
  db: Database,
  contest: Contest,
  teamId: number,
  file: StrategyFile,
  { at: receivedAt, basedOn }: { at: Date; basedOn?: number },
): Promise<Listed> {
  return fewAtATime(withContestLock<Listed>, db, contest.id, async (tx) => {
    requireBeforeDeadline(await tx.contest.findUniqueOrThrow({ where: { id: contest.id } }), receivedAt);
    if (basedOn !== undefined) await requireSeen(tx, teamId, basedOn);
    // A tournament waits for earlier checks, so no team may pile them up.
    if (
      (await tx.submission.count({ where: { teamId, status: 'checking' } })) >= LIMITS.waitingChecksPerTeam
    ) {
      const message = `Your team has ${LIMITS.waitingChecksPerTeam} uploads waiting for their check. Wait for a verdict, then try again.`;
      throw new HttpError(429, 'rate-limited', message);
    }
    return storeSubmission(tx, teamId, file, receivedAt);
  });
}

async function requireSeen(tx: Transaction, teamId: number, basedOn: number): Promise<void> {
  const { _max } = await tx.submission.aggregate({
    where: { teamId, status: { not: 'rejected' } },
    _max: { id: true },
  });
  if ((_max.id ?? 0) <= basedOn) return;
  throw new HttpError(
    409,
    'newer-upload',
    'A teammate has just submitted a file that you have not seen, so yours was not submitted. Submit it again to replace theirs.',
  );
}

/** Only under the contest's lock. */
export function storeSubmission(
  tx: Transaction,
  teamId: number,
  { fileName, bytes }: StrategyFile,
  receivedAt: Date,
): Promise<Listed> {
  return tx.submission.create({
    data: { teamId, fileName, source: new Uint8Array(bytes), sha256: sha256Of(bytes), receivedAt },
    omit: WITHOUT_SOURCE,
  });
}

export async function readableSubmission(call: Call): Promise<Listed> {
  const { caller, db } = call;
  const where = { id: idIn(call, 'submission') };
  const submission = found(await db.submission.findUnique({ where, omit: WITHOUT_SOURCE }), 'submission');
  if (caller.isOrganizer || caller.team?.id === submission.teamId) return submission;
  throw refuse(caller, 'Only its team and the organizers can see a submission.');
}

/** A team's uploads count from 1, the rejected ones too. */
export async function versionsOf(db: Database, ids: readonly number[]): Promise<Map<number, number>> {
  const rows = await db.$queryRaw<{ id: number; version: number }[]>`
    SELECT id, (SELECT count(*)::int FROM "Submission" WHERE "teamId" = s."teamId" AND id <= s.id) AS version
    FROM "Submission" s WHERE id = ANY(${ids}::int[])`;
  return new Map(rows.map(({ id, version }) => [id, version]));
}

export function viewSubmission({ dispatcher }: Platform, submission: Listed): SubmissionView {
  const { id, status, message, stuck, attempts, fileName, sha256, receivedAt } = submission;
  const warnings = submission.warnings as unknown as StoredWarning[];
  return {
    id,
    status,
    message: stuck
      ? 'The judge could not check this file, through no fault of yours. Tell an organizer.'
      : message,
    warnings: warnings.map(({ text }) => text),
    warningReplays: warnings.map(({ replay }) => replay),
    fileName,
    receivedAt: receivedAt.toISOString(),
    sha256,
    place:
      status === 'checking' && !stuck ? dispatcher.line.placeOf({ kind: 'check', id }, attempts > 0) : null,
  };
}
