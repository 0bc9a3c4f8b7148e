// What the rows say is left to do.
import type { TournamentKind } from '#core/api.ts';
import { LIMITS } from '#core/limits.ts';
import { PRACTICE, REQUESTED } from '#core/match/friendly.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import type { Database } from '#store/database.ts';
import type { Task } from '#store/queue.ts';
import type { Account, TeamRequest } from './line.ts';

/** Of each tournament, this many matches are in the queue at once. */
const TOURNAMENT_WINDOW = 400;
/** Few, so that teams take turns. */
const PRACTICE_WINDOW = 6;

type RequestRow = Omit<TeamRequest, 'worstMs'> & { purpose: string; settings: ContestSettings };

export async function waitingRequests(db: Database): Promise<TeamRequest[]> {
  const rows = await db.$queryRaw<RequestRow[]>`
    SELECT r.kind, r.id, r.turn, r.purpose, r."teamId", r.attempts > 0 AS "isStarted", c.settings,
      r.kind = 'check' AND EXISTS (
        SELECT 1 FROM "Tournament" t
        WHERE t."contestId" = c.id AND t.status = 'preparing' AND t."lastSubmissionId" >= r.id AND NOT EXISTS (
          SELECT 1 FROM "Submission" newer
          WHERE newer."teamId" = r."teamId" AND newer.id > r.id AND newer.id <= t."lastSubmissionId"
            AND newer.status <> 'rejected')
      ) AS "holdsTournament",
      r.kind = 'check' AND EXISTS (
        SELECT 1 FROM "Submission" newer WHERE newer."teamId" = r."teamId" AND newer.id > r.id AND newer.status <> 'rejected'
      ) AS "hasNewer"
    FROM (
      SELECT 'check' AS kind, id, 0 AS turn, 'check' AS purpose, "teamId", attempts, "receivedAt" AS since
      FROM "Submission" WHERE status = 'checking' AND NOT stuck
      UNION ALL
      SELECT 'friendly', id, turn, purpose::text, "teamId", attempts, "changedAt"
      FROM "Friendly" WHERE status = 'waiting' AND purpose = ANY(${REQUESTED}::"Purpose"[]) AND NOT stuck
    ) r JOIN "Team" team ON team.id = r."teamId" JOIN "Contest" c ON c.id = team."contestId"
    ORDER BY r.since, r.id`;
  return rows.map(({ purpose, settings: { moveMs, maxTurns }, ...request }) => {
    const isWholeMatch = purpose === 'check' || purpose === 'try';
    return { ...request, worstMs: isWholeMatch ? moveMs * maxTurns : LIMITS.recallMs + 2 * moveMs };
  });
}

export interface WaitingMatch extends Account {
  readonly id: number;
  readonly tournamentId: number;
  readonly kind: TournamentKind;
  /** Teams' requests leave room for it: it is no rejudge, and the platform has not failed at it. */
  readonly isPressing: boolean;
}

export function waitingMatches(db: Database): Promise<WaitingMatch[]> {
  return db.$queryRaw`
    SELECT m.id, m.problem IS NULL AND t.status = 'running' AS "isPressing",
      t.id AS "tournamentId", t.kind::text, t."judgedMs", t."lentMs"
    FROM "Tournament" t, LATERAL (
      SELECT id, problem FROM "Match" WHERE "tournamentId" = t.id AND finished = false AND NOT stuck
      ORDER BY id LIMIT ${TOURNAMENT_WINDOW}
    ) m WHERE t.status = 'running' OR t.id IN (SELECT "tournamentId" FROM "Rejudge" WHERE status = 'open')
    ORDER BY m.id`;
}

/** Each team's next few, for its newest upload first. */
export function waitingPractice(db: Database): Promise<Task[]> {
  return db.$queryRaw`
    SELECT 'friendly' AS kind, id, turn FROM (
      SELECT id, turn, row_number() OVER (PARTITION BY "teamId" ORDER BY "submissionId" DESC, id) AS place
      FROM "Friendly" WHERE status = 'waiting' AND purpose = ANY(${PRACTICE}::"Purpose"[]) AND NOT stuck
    ) f WHERE place <= ${PRACTICE_WINDOW} ORDER BY place, id`;
}
