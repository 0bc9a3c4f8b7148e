// The life of a task: it is claimed, and then it is saved, handed back or noted as failed.
// Each function is one statement, so a worker that freezes or dies never holds a lock.
import type { Purpose } from '#core/match/friendly.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { printable } from '#core/text/text.ts';
import type { Database, Prisma, Task } from './database.ts';

export const MAX_ATTEMPTS = 5;

/** The lowest goes first. A person is waiting for an `urgent` task. */
export const PRIORITY = { urgent: 1, final: 2, indicative: 3, practice: 4 } as const;

export interface ClaimedSubmission {
  readonly id: number;
  readonly fileName: string;
  readonly sha256: string;
}

/** A seat with neither a submission nor a house strategy is a draft's or a person's. */
export interface ClaimedSeat {
  readonly team: string | null;
  readonly teamNumber: number | null;
  readonly submission: ClaimedSubmission | null;
  readonly house: string | null;
}

export interface ClaimedMatch {
  readonly purpose: Purpose | 'tournament';
  readonly seats: readonly ClaimedSeat[];
  /** The seat that a friendly is played for. */
  readonly ownSeat: number;
  readonly seed: number;
  readonly opening: string[];
  /** A friendly's, as far as it has been played. */
  readonly record: string | null;
}

/** `attempts` includes this one. It is counted first, so that a task that kills its worker is counted too. */
export interface Claim extends Pick<Task, 'id' | 'kind' | 'attempts' | 'draft'> {
  readonly game: string;
  readonly gameVersion: number;
  readonly settings: ContestSettings;
  readonly subject: ClaimedSubmission | ClaimedMatch;
}

/**
 * Gives nothing if the task is gone or stuck, or if its series is not running. An upload also leaves its
 * turn to a newer one of its team, unless the newer one came too late for a tournament that is preparing.
 */
export async function claimTask(db: Database, id: number): Promise<Claim | undefined> {
  const [claim] = await db.$queryRaw<Claim[]>`
    UPDATE "Task" task SET attempts = task.attempts + 1
    FROM "Task" same JOIN "Contest" c ON c.id = same."contestId" LEFT JOIN "Series" series ON series.id = same."seriesId"
    WHERE task.id = ${id} AND same.id = ${id} AND NOT task.stuck AND coalesce(series.status, 'running') = 'running'
      AND (task.kind <> 'check' OR task.attempts > 0 OR NOT EXISTS (
        SELECT 1 FROM "Task" newer
        WHERE newer.kind = 'check' AND newer."teamId" = task."teamId" AND newer.id > task.id AND NOT newer.stuck
          AND NOT EXISTS (
            SELECT 1 FROM "Tournament" t JOIN "Series" s ON s.id = t."seriesId"
            WHERE t."contestId" = c.id AND s.status = 'preparing'
              AND t."lastSubmissionId" >= task."submissionId" AND t."lastSubmissionId" < newer."submissionId")))
    RETURNING task.id, task.kind::text, task.attempts, task.draft, c.game,
      coalesce(series."gameVersion", c."gameVersion") AS "gameVersion", coalesce(series.settings, c.settings) AS settings,
      coalesce((
        SELECT json_build_object('purpose', m.purpose, 'seed', m.seed, 'opening', m.opening, 'record', m.record,
          'ownSeat', array_position(m.seats, m."ownerId") - 1, 'seats', (
            SELECT json_agg(json_build_object('team', team.name, 'teamNumber', team.number, 'house', p.house, 'submission',
              CASE WHEN s.id IS NOT NULL THEN json_build_object('id', s.id, 'fileName', s."fileName", 'sha256', s.sha256) END
            ) ORDER BY array_position(m.seats, p.id))
            FROM "Participant" p LEFT JOIN "Team" team ON team.id = p."teamId" LEFT JOIN "Submission" s ON s.id = p."submissionId"
            WHERE p.id = ANY(m.seats)))
        FROM "Match" m WHERE m.id = task."matchId"
      ), (
        SELECT json_build_object('id', id, 'fileName', "fileName", 'sha256', sha256) FROM "Submission" WHERE id = task."submissionId"
      )) AS subject`;
  return claim;
}

export async function noteFailure(db: Database, { id, attempts }: Claim, cause: string): Promise<void> {
  const problem = printable(cause.trim().replace(/\n+/g, '\n').slice(0, 2000));
  await db.task.updateMany({ where: { id }, data: { problem, stuck: attempts >= MAX_ATTEMPTS } });
}

/** Leaves the task to another worker. The attempt does not count. */
export async function handBack(db: Database, { id }: Claim, problem: string | null): Promise<void> {
  await db.task.updateMany({ where: { id }, data: { attempts: { decrement: 1 }, problem } });
}

/** Gives a task all its attempts again. It gives nothing if there is no such task. */
export async function retryTask(db: Database, where: Prisma.TaskWhereInput): Promise<number | undefined> {
  const data = { attempts: 0, problem: null, stuck: false };
  return (await db.task.updateManyAndReturn({ where, data, select: { id: true } })).at(0)?.id;
}

/** A practice match stops when it has been dropped, or when a tournament has matches for its core. */
export async function mayPractise(db: Database, id: number): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM "Task" WHERE id = ${id} AND NOT EXISTS (
      SELECT 1 FROM "Series" s WHERE s.kind = 'tournament' AND s.status = 'running' AND EXISTS (
        SELECT 1 FROM "Task" WHERE kind = 'match' AND "seriesId" = s.id AND problem IS NULL))`;
  return rows.length > 0;
}
