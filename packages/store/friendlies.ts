// A worker's statements about friendlies. Like those of claims.ts, none holds a lock.

import type { Seat } from '#core/game/game.ts';
import type { FriendlyStatus, Purpose } from '#core/match/friendly.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { printable } from '#core/text/text.ts';
import type { Claim, ClaimedSubmission } from './claims.ts';
import type { Database } from './database.ts';

export interface FriendlyClaim extends Claim {
  readonly purpose: Purpose;
  readonly teamNumber: number;
  readonly seat: Seat;
  readonly own: ClaimedSubmission | null;
  readonly draft: Uint8Array | null;
  readonly rival: ClaimedSubmission | null;
  readonly house: string | null;
  /** As far as it has been played. */
  readonly record: MatchRecord;
}

export interface FriendlyResult {
  readonly status: FriendlyStatus;
  readonly record: MatchRecord;
  readonly message?: string;
  readonly forgotten?: number;
}

/** Nothing, if it has moved on from that turn, or has been dropped. */
export async function claimFriendly(
  db: Database,
  id: number,
  turn: number,
): Promise<FriendlyClaim | undefined> {
  const [row] = await db.$queryRaw<(Omit<FriendlyClaim, 'record' | 'gameVersion'> & { record: string })[]>`
    UPDATE "Friendly" f SET attempts = f.attempts + 1
    FROM "Team" team JOIN "Contest" c ON c.id = team."contestId"
    WHERE f.id = ${id} AND f.turn = ${turn} AND f.status = 'waiting' AND NOT f.stuck AND team.id = f."teamId"
    RETURNING f.attempts, f.purpose::text, f.seat, f.draft, f.house, f.record, c.game, c.settings,
      team.number AS "teamNumber",
      (SELECT to_json(s) FROM (SELECT id, "fileName", sha256 FROM "Submission" WHERE id = f."submissionId") s) AS own,
      (SELECT to_json(s) FROM (SELECT id, "fileName", sha256 FROM "Submission" WHERE id = f."rivalId") s) AS rival`;
  if (row === undefined) return undefined;
  const record: MatchRecord = JSON.parse(row.record);
  return { ...row, record, gameVersion: record.gameVersion };
}

/** The first result for a turn stands. */
export async function saveFriendly(
  db: Database,
  { id, turn, judgedMs }: { id: number; turn: number; judgedMs: number },
  { status, record, message = '', forgotten = 0 }: FriendlyResult,
): Promise<void> {
  // A try's file is not kept: the team has not submitted it. The time is the database's, since a worker's may be wrong.
  await db.$executeRaw`
    UPDATE "Friendly" SET
      record = ${JSON.stringify(record)}, turn = ${record.moves.length}, winner = ${record.winner}, reason = ${record.reason},
      status = ${status}::"FriendlyStatus", message = ${printable(message)}, forgotten = ${forgotten}, draft = NULL,
      attempts = 0, problem = NULL, stuck = false,
      "judgedMs" = "judgedMs" + ${judgedMs}, "changedAt" = now() AT TIME ZONE 'UTC'
    WHERE id = ${id} AND turn = ${turn} AND status = 'waiting'`;
}

interface RecordColumns {
  record: string;
  turn: number;
  winner: Seat | null;
  reason: string;
  changedAt: Date;
}

/** The columns that follow from a record, for the server to write. */
export function columnsOf(record: MatchRecord): RecordColumns {
  const { moves, winner, reason } = record;
  return { record: JSON.stringify(record), turn: moves.length, winner, reason, changedAt: new Date() };
}

/** A practice match stops when it has been dropped, or when a tournament has matches for its core. */
export async function mayPractise(db: Database, id: number): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`
    SELECT 1 FROM "Friendly" WHERE id = ${id} AND NOT EXISTS (
      SELECT 1 FROM "Tournament" t WHERE t.status = 'running' AND EXISTS (
        SELECT 1 FROM "Match" WHERE "tournamentId" = t.id AND finished = false AND problem IS NULL))`;
  return rows.length > 0;
}
