// The life of a task: it is claimed, and then it is saved, handed back or noted as failed.
// Each function is one statement, so a worker that freezes or dies never holds a lock.

import type { Purpose } from '#core/match/friendly.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { printable } from '#core/text/text.ts';
import { type Database, Prisma, type Task } from './database.ts';

const MAX_ATTEMPTS = 5;
/** A worker that fails at once must not race through the queue, failing what others could judge. */
export const REST_AFTER_FAILURE_MS = 1000;
/** A worker's death is counted against all the tasks that it held. After this many, each is tried alone. */
const SHARED_DEATHS = 2;

/** It is written before that attempt, since a worker that dies writes nothing. Any other ending replaces it. */
const TRIED_ALONE = 'Its worker died or stopped answering more than once. It is being tried alone.';
const KILLS_WORKERS =
  "Its worker died, stopped answering or lost the database, even with nothing else to judge. Look in the worker's terminal, and for an endless loop in the game's rules.";

/** A task's last attempt is always alone, so that none becomes stuck because of another. */
const IS_SUSPECT = Prisma.sql`(task.attempts >= ${MAX_ATTEMPTS - 1}
  OR task.attempts >= ${SHARED_DEATHS} AND coalesce(task.problem, ${TRIED_ALONE}) = ${TRIED_ALONE})`;
const IS_SPENT = Prisma.sql`(task.attempts >= ${MAX_ATTEMPTS} OR task.problem IS NOT DISTINCT FROM ${TRIED_ALONE})`;

/** What a claim writes, and which tasks it may take. */
interface ClaimMode {
  readonly set: Prisma.Sql;
  readonly where: Prisma.Sql;
}

const SHARED: ClaimMode = { set: Prisma.sql`attempts = attempts + 1`, where: Prisma.sql`NOT ${IS_SUSPECT}` };
const ALONE: ClaimMode = {
  set: Prisma.sql`attempts = attempts + 1, problem = coalesce(problem, ${TRIED_ALONE})`,
  where: Prisma.sql`NOT ${IS_SPENT}`,
};

/** A joined machine is often switched off, which says nothing about the match. So only its failures are counted. */
const JOINED: ClaimMode = { set: Prisma.sql`attempts = attempts`, where: Prisma.sql`task.kind = 'match'` };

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
  readonly secret: string | null;
  readonly opening: string[];
  /** A friendly's, as far as it has been played. */
  readonly record: string | null;
}

/** `attempts` includes this one. It is counted first, so that a task that kills its worker is counted too. */
export interface Claim<Subject = ClaimedSubmission | ClaimedMatch>
  extends Pick<Task, 'id' | 'kind' | 'attempts' | 'draft' | 'draftExtension'> {
  readonly game: string;
  readonly gameVersion: number;
  readonly settings: ContestSettings;
  readonly subject: Subject;
}

/** How a tournament's match begins, on whichever machine. */
export function planOfClaim({
  settings,
  subject: { seed, secret, opening },
}: Claim<ClaimedMatch>): MatchPlan {
  const { moveMs, languageMoveMs, maxTurns, seats, rules } = settings;
  return {
    settings: { moveMs, languageMoveMs, maxTurns, seats, rules },
    seed,
    secret: secret ?? undefined,
    opening,
  };
}

/** Gives nothing if the task is gone or stuck, or may not run now. A suspect is given only to a worker that has no other task. */
export async function claimTask(db: Database, id: number, isAlone: boolean): Promise<Claim | undefined> {
  const mode = isAlone ? ALONE : SHARED;
  // Two statements, so that a match does not pay for what only an upload needs.
  const claim = (await claimAsMatch(db, id, mode)).at(0) ?? (await claimAsUpload(db, id, mode)).at(0);
  return claim && { ...claim, settings: settingsOf(claim) };
}

/** Gives nothing unless the task is a tournament's match, or a rejudge's, that may run now. */
export async function claimForMachine(db: Database, id: number): Promise<Claim<ClaimedMatch> | undefined> {
  const [claim] = await claimAsMatch(db, id, JOINED);
  return claim && { ...claim, settings: settingsOf(claim) };
}

/**
 * A suspect is a task that may be what ends its workers. It must be tried `alone`, and is made `stuck`
 * if it has been already. This gives nothing for any other task.
 */
export async function examineSuspect(db: Database, id: number): Promise<'alone' | 'stuck' | undefined> {
  const rows = await db.$queryRaw<Pick<Task, 'stuck'>[]>`
    UPDATE "Task" task SET stuck = ${IS_SPENT}, problem = CASE WHEN ${IS_SPENT} THEN ${KILLS_WORKERS} ELSE problem END
    WHERE id = ${id} AND NOT stuck AND ${IS_SUSPECT} RETURNING stuck`;
  if (rows.length === 0) return undefined;
  return rows[0].stuck ? 'stuck' : 'alone';
}

/** A match waits while its series is not running. */
function claimAsMatch(db: Database, id: number, { set, where }: ClaimMode): Promise<Claim<ClaimedMatch>[]> {
  return db.$queryRaw`
    UPDATE "Task" task SET ${set}
    FROM "Contest" c, "Match" m LEFT JOIN "Series" series ON series.id = m."seriesId"
    WHERE task.id = ${id} AND NOT task.stuck AND ${where} AND c.id = task."contestId" AND m.id = task."matchId"
      AND coalesce(series.status, 'running') = 'running'
    RETURNING task.id, task.kind::text, task.attempts, task.draft, task."draftExtension", c.game,
      coalesce(series."gameVersion", c."gameVersion") AS "gameVersion", coalesce(series.settings, c.settings) AS settings,
      json_build_object('purpose', m.purpose, 'seed', m.seed, 'secret', m.secret, 'opening', m.opening, 'record', m.record,
        'ownSeat', array_position(m.seats, m."ownerId") - 1, 'seats', (
          SELECT json_agg(json_build_object('team', coalesce(team.name, p.house), 'teamNumber', team.number, 'house', p.house, 'submission',
            CASE WHEN s.id IS NOT NULL THEN json_build_object('id', s.id, 'fileName', s."fileName", 'sha256', s.sha256) END
          ) ORDER BY seat.number)
          FROM unnest(m.seats) WITH ORDINALITY AS seat(id, number) JOIN "Participant" p ON p.id = seat.id
            LEFT JOIN "Team" team ON team.id = p."teamId" LEFT JOIN "Submission" s ON s.id = p."submissionId"
          WHERE p.id = ANY(m.seats))) AS subject`;
}

/** A check waits while its team has a newer upload to check, unless a tournament that is preparing needs this one. */
function claimAsUpload(db: Database, id: number, { set, where }: ClaimMode): Promise<Claim[]> {
  return db.$queryRaw`
    UPDATE "Task" task SET ${set} FROM "Contest" c, "Submission" upload
    WHERE task.id = ${id} AND NOT task.stuck AND ${where} AND c.id = task."contestId" AND upload.id = task."submissionId"
      AND (task.kind <> 'check' OR task.attempts > 0 OR NOT EXISTS (
        SELECT 1 FROM "Task" newer
        WHERE newer.kind = 'check' AND newer."teamId" = task."teamId" AND newer.id > task.id AND NOT newer.stuck
          AND NOT EXISTS (
            SELECT 1 FROM "Tournament" t JOIN "Series" s ON s.id = t."seriesId",
              LATERAL (SELECT coalesce((t.extensions ->> task."teamId"::text)::timestamp, t.deadline) AS deadline) own
            WHERE t."contestId" = c.id AND s.status = 'preparing'
              AND t."lastSubmissionId" >= upload.id
              AND (t."lastSubmissionId" < newer."submissionId" OR upload."receivedAt" < own.deadline AND own.deadline <= newer."createdAt"))))
    RETURNING task.id, task.kind::text, task.attempts, task.draft, task."draftExtension", c.game, c."gameVersion", c.settings,
      json_build_object('id', upload.id, 'fileName', upload."fileName", 'sha256', upload.sha256) AS subject`;
}

/** `attempts` is how many of them count, now that this one has failed. */
export async function noteFailure(
  db: Database,
  { id, attempts }: Pick<Claim, 'id' | 'attempts'>,
  cause: string,
): Promise<void> {
  const problem = printable(cause.trim().replace(/\n+/g, '\n').slice(0, 2000));
  await db.task.updateMany({ where: { id }, data: { problem, attempts, stuck: attempts >= MAX_ATTEMPTS } });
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

/** A practice task stops when it has been dropped, or when a tournament has matches that a worker with these `games` can play. */
export async function mayPractise(db: Database, id: number, games: string[]): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM "Task" WHERE id = ${id} AND NOT EXISTS (
      SELECT 1 FROM "Series" s JOIN "Contest" c ON c.id = s."contestId"
      WHERE s.kind = 'tournament' AND s.status = 'running' AND c.game = ANY(${games}::text[]) AND s."gameVersion" = c."gameVersion"
        AND EXISTS (SELECT 1 FROM "Task" WHERE kind = 'match' AND "seriesId" = s.id AND problem IS NULL))`;
  return rows.length > 0;
}
