// Each function is one statement, so a worker that freezes or dies never holds a lock.
import type { CheckResult } from '#core/match/check.ts';
import { type MatchRecord, opponentOf } from '#core/match/record.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { printable } from '#core/text/text.ts';
import type { Database } from './database.ts';
import { makeFriendlyKey } from './tokens.ts';

export interface Claim {
  /** This one included. It is counted first, so that a task that kills its worker is counted too. */
  readonly attempts: number;
  readonly game: string;
  readonly gameVersion: number;
  readonly settings: ContestSettings;
}

export interface ClaimedSubmission {
  readonly id: number;
  readonly fileName: string;
  readonly sha256: string;
}

export interface ClaimedEntry extends ClaimedSubmission {
  readonly team: string;
}

export interface MatchClaim extends Claim {
  readonly seed: number;
  readonly opening: string[];
  /** It is a rejudge's copy of a match. */
  readonly isCopy: boolean;
  /** In seat order. */
  readonly entries: readonly [ClaimedEntry, ClaimedEntry];
}

/**
 * Nothing, if the submission needs no check any more, or if its team's newer one should go first.
 * A newer one that came after a tournament's cut-off does not go first, since it cannot play there.
 */
export async function claimCheck(db: Database, id: number): Promise<(Claim & ClaimedSubmission) | undefined> {
  const [claim] = await db.$queryRaw<(Claim & ClaimedSubmission)[]>`
    UPDATE "Submission" s SET attempts = s.attempts + 1
    FROM "Team" team JOIN "Contest" c ON c.id = team."contestId"
    WHERE s.id = ${id} AND s.status = 'checking' AND NOT s.stuck AND team.id = s."teamId"
      AND (s.attempts > 0 OR NOT EXISTS (
        SELECT 1 FROM "Submission" newer
        WHERE newer."teamId" = s."teamId" AND newer.id > s.id AND newer.status = 'checking' AND NOT newer.stuck
          AND NOT EXISTS (
            SELECT 1 FROM "Tournament" t WHERE t."contestId" = c.id AND t.status = 'preparing'
              AND t."lastSubmissionId" >= s.id AND t."lastSubmissionId" < newer.id)))
    RETURNING s.id, s."fileName", s.sha256, s.attempts, c.game, c."gameVersion", c.settings`;
  return claim;
}

/** A row of a submission's `warnings`. */
export interface StoredWarning {
  readonly text: string;
  /** The key of the friendly that shows it. */
  readonly replay: string | null;
}

/** The first verdict stands. The match behind a warning is kept as a friendly, so that it can be watched. */
export async function saveVerdict(
  db: Database,
  id: number,
  { accepted, message, warnings, pace }: CheckResult,
): Promise<void> {
  const stored = warnings.map(
    ({ text, match }): StoredWarning => ({ text: printable(text), replay: match ? makeFriendlyKey() : null }),
  );
  const friendlies = warnings.flatMap(({ match }, index) => {
    if (match === undefined) return [];
    const { record, seat } = match;
    const { players, moves, winner, reason } = record;
    const house = players[opponentOf(seat)];
    return {
      key: stored[index].replay,
      seat,
      house,
      record: JSON.stringify(record),
      turn: moves.length,
      winner,
      reason,
    };
  });
  await db.$executeRaw`
    WITH judged AS (
      UPDATE "Submission" SET
        status = ${accepted ? 'accepted' : 'rejected'}::"SubmissionStatus", message = ${printable(message)},
        warnings = ${JSON.stringify(stored)}::text::jsonb,
        "decisionMs" = ${pace?.decisionMs ?? null}, turns = ${pace?.turns ?? null}, problem = NULL, stuck = false
      WHERE id = ${id} AND status = 'checking' RETURNING id, "teamId"
    )
    INSERT INTO "Friendly" ("teamId", "submissionId", purpose, status, key, seat, house, record, turn, winner, reason)
    SELECT judged."teamId", judged.id, 'check', 'finished', f.*
    FROM judged, jsonb_to_recordset(${JSON.stringify(friendlies)}::text::jsonb)
      AS f(key text, seat int, house text, record text, turn int, winner int, reason text)`;
}

/** Nothing, if the match is finished or its tournament is not running. */
export async function claimMatch(db: Database, id: number): Promise<MatchClaim | undefined> {
  const [claim] = await db.$queryRaw<MatchClaim[]>`
    UPDATE "Match" m SET attempts = m.attempts + 1
    FROM "Tournament" t JOIN "Contest" c ON c.id = t."contestId"
    WHERE m.id = ${id} AND NOT m.finished AND NOT m.stuck AND t.id = m."tournamentId"
      AND (t.status = 'running' OR m."rejudgeId" IS NOT NULL)
    RETURNING m.attempts, m.seed, m.opening, m."rejudgeId" IS NOT NULL AS "isCopy",
      c.game, t."gameVersion", t.settings, (
      SELECT json_agg(
        json_build_object('team', team.name, 'id', s.id, 'fileName', s."fileName", 'sha256', s.sha256)
        ORDER BY e.id = m."secondId")
      FROM "Entry" e JOIN "Team" team ON team.id = e."teamId" JOIN "Submission" s ON s.id = e."submissionId"
      WHERE e.id IN (m."firstId", m."secondId")
    ) AS entries`;
  return claim;
}

/**
 * Saves and counts a result, and ends the tournament with its last. The first result stands.
 * A final that ends in public also ends the seal of those that it replaces.
 */
export async function saveResult(
  db: Database,
  id: number,
  record: MatchRecord,
  { judgedMs, setupMs }: { judgedMs: number; setupMs: number },
): Promise<void> {
  await db.$executeRaw`
    WITH unfinished AS (
      SELECT "tournamentId" FROM "Match" WHERE id = ${id} AND NOT finished FOR UPDATE
    ), counted AS (
      UPDATE "Tournament" t SET
        "matchesDone" = t."matchesDone" + 1,
        "judgedMs" = t."judgedMs" + ${judgedMs},
        status = CASE WHEN t."matchesDone" + 1 = t."matchesTotal" THEN 'finished' ELSE t.status END,
        "finishedAt" = CASE WHEN t."matchesDone" + 1 = t."matchesTotal" THEN now() AT TIME ZONE 'UTC' END
      FROM unfinished WHERE t.id = unfinished."tournamentId" AND t.status IN ('running', 'paused')
      RETURNING t.*
    ), unsealed AS (
      UPDATE "Tournament" earlier SET sealed = false FROM counted
      WHERE counted.status = 'finished' AND counted.kind = 'saturday' AND NOT counted.sealed
        AND earlier."contestId" = counted."contestId" AND earlier.id < counted.id AND earlier.sealed
    )
    UPDATE "Match" SET
      finished = true, "finishOrder" = counted."matchesDone", problem = NULL, stuck = false,
      "playMs" = ${judgedMs - setupMs}, "setupMs" = ${setupMs},
      winner = ${record.winner}, reason = ${record.reason}, record = ${JSON.stringify(record)}
    FROM counted WHERE "Match".id = ${id}`;
}

/** A rejudge's result is saved, and not counted. */
export async function saveCopy(db: Database, id: number, record: MatchRecord): Promise<void> {
  const { winner, reason } = record;
  await db.match.updateMany({
    where: { id, finished: false },
    data: { finished: true, problem: null, stuck: false, winner, reason, record: JSON.stringify(record) },
  });
}

/** Charges the time of a team's request to the tournaments that it held up. */
export async function noteLent(db: Database, ms: number): Promise<void> {
  // Locked in one order, or two workers could each hold the tournament that the other wants.
  await db.$executeRaw`
    UPDATE "Tournament" SET "lentMs" = "lentMs" + ${ms}
    WHERE id IN (SELECT id FROM "Tournament" WHERE status = 'running' ORDER BY id FOR NO KEY UPDATE)`;
}
