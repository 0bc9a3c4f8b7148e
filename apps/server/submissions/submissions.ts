import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { type MessageKey, readStored } from '#api/messages/message.ts';
import type { Answer } from '#api/routes.ts';
import type { SubmissionView } from '#api/submissions.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { withoutWorkerName } from '#core/match/faults.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import {
  type Contest,
  type Database,
  type Prisma,
  type Team,
  type Transaction,
  withContestLock,
} from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import type { StoredWarning } from '#store/results.ts';
import { PRIORITY } from '#store/tasks.ts';
import { type Call, idIn } from '../http/call.ts';
import { refuse } from '../http/caller.ts';
import { found, httpError } from '../http/errors.ts';
import type { Platform } from '../http/platform.ts';
import { closedStagesOf } from './closed-stages.ts';
import { deadlineFor } from './extensions.ts';

/** What to read of a submission to show it. */
export const LISTED = { omit: { source: true }, include: { task: { omit: { draft: true } } } } as const;
export type ListedSubmission = Prisma.SubmissionGetPayload<typeof LISTED>;

export function sha256Of(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** More uploads at once would only wait for the contest's lock, and hold connections that the site needs. */
const fewAtATime = pLimit(2);

export function receiveSubmission(
  db: Database,
  contest: Contest,
  teamId: number,
  file: StrategyFile,
  { at: receivedAt, basedOn, ignoresDeadline }: { at: Date; basedOn?: number; ignoresDeadline?: boolean },
): Promise<ListedSubmission> {
  return fewAtATime(withContestLock<ListedSubmission>, db, contest.id, async (tx) => {
    const team = found(
      await tx.team.findUnique({ where: { id: teamId }, include: { contest: true } }),
      'not-found.team',
    );
    const deadline = deadlineFor(team, team.contest.deadline);
    if (deadline !== null && deadline <= receivedAt && !ignoresDeadline)
      throw httpError(403, 'deadline-passed');
    if (basedOn !== undefined) {
      const [newest] = await findEntries(tx, { id: teamId }, { withUnchecked: true });
      if (newest?.submissionId > basedOn) throw httpError(409, 'newer-upload');
    }
    // A tournament waits for earlier checks, so no team may pile them up.
    if ((await tx.task.count({ where: { kind: 'check', teamId } })) >= LIMITS.waitingChecksPerTeam)
      throw httpError(429, 'rate-limited.waiting-checks', { count: LIMITS.waitingChecksPerTeam });
    // An upload counts for no more than today's limit, so lowering that cannot use up a team's room.
    const largest = settingsOf(team.contest).uploadMb * 2 ** 20;
    const room = Math.max(LIMITS.uploadedPerTeamBytes, LIMITS.largestUploadsPerTeam * largest);
    const [sent] = await tx.$queryRaw<{ count: number; bytes: number }[]>`
      SELECT count(*)::int, coalesce(sum(least(octet_length(source), ${largest}::int)), 0)::float8 AS bytes FROM "Submission" WHERE "teamId" = ${teamId}`;
    const isSpent = sent.count >= LIMITS.uploadsPerTeam || sent.bytes + file.bytes.length > room;
    if (isSpent && !ignoresDeadline)
      throw httpError(409, 'too-many-uploads', {
        count: LIMITS.uploadsPerTeam,
        size: room / 2 ** 20,
      });
    return storeSubmission(tx, { contestId: contest.id, teamId }, file, { receivedAt, ignoresDeadline });
  });
}

/** Stores an upload with the task of checking it. The caller must hold the contest's lock. */
export async function storeSubmission(
  tx: Transaction,
  { contestId, teamId }: { contestId: number; teamId: number },
  { fileName, bytes }: StrategyFile,
  arrival: { receivedAt: Date; ignoresDeadline?: boolean; isFromTeam?: boolean },
): Promise<ListedSubmission> {
  const data = { teamId, fileName, source: new Uint8Array(bytes), sha256: sha256Of(bytes), ...arrival };
  const submission = await tx.submission.create({ data, omit: LISTED.omit });
  const task = await tx.task.create({
    data: {
      kind: 'check',
      priority: PRIORITY.urgent,
      submissionId: submission.id,
      contestId,
      teamId,
      createdAt: arrival.receivedAt,
    },
  });
  return { ...submission, task };
}

export function listSubmissions(
  platform: Platform,
  teamId: number,
): Promise<Answer<'GET /teams/:id/submissions'>> {
  const read = async (tx: Transaction): ReturnType<typeof listSubmissions> => {
    const submissions = await tx.submission.findMany({
      where: { teamId },
      orderBy: { id: 'desc' },
      ...LISTED,
    });
    const [entry] = await findEntries(tx, { id: teamId });
    const closedStages = await closedStagesOf(tx, teamId);
    return {
      submissions: submissions.map((each) => viewSubmission(platform, each)),
      entry: entry?.submissionId ?? null,
      ...(closedStages.length > 0 && { closedStages }),
    };
  };
  // Both are read in one snapshot, so that a page never shows a new verdict beside the old entry.
  return platform.db.$transaction(read, { isolationLevel: 'RepeatableRead' });
}

export async function readableSubmission(call: Call): Promise<ListedSubmission & { team: Team }> {
  const { caller, db } = call;
  const submission = found(
    await db.submission.findUnique({
      where: { id: idIn(call) },
      ...LISTED,
      include: { ...LISTED.include, team: true },
    }),
    'not-found.submission',
  );
  if (!caller.isOrganizer && caller.team?.id !== submission.teamId)
    throw refuse(caller, 'forbidden.submission');
  return submission;
}

export function viewSubmission({ dispatcher }: Platform, submission: ListedSubmission): SubmissionView {
  const { id, status, task, fileName, sha256, receivedAt } = submission;
  const warnings = submission.warnings as unknown as StoredWarning[];
  const isStuck = status === 'checking' && task?.stuck;
  const { text, said } = readStored(isStuck ? ('stuck' satisfies MessageKey) : submission.message);
  return {
    id,
    status,
    message: text,
    said,
    warnings: warnings.map(({ text }) => withoutWorkerName(text)),
    warningReplays: warnings.map(({ replay }) => replay),
    fileName,
    ...(submission.contents !== null && { contents: submission.contents as SubmissionView['contents'] }),
    receivedAt: receivedAt.toISOString(),
    sha256,
    // The task is read after the submission, and may have ended in between.
    place: status === 'checking' && task === null ? 0 : dispatcher.requests.placeOf(task),
  };
}
