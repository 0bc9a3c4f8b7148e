// One statement saves a result and deletes its task. So the first result stands, and a second changes nothing.
// Times are the database's, since a worker's clock may be wrong.
import type { CheckResult } from '#core/match/check.ts';
import type { MatchStatus } from '#core/match/friendly.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { printable } from '#core/text/text.ts';
import { type Database, executeInTurn, Prisma } from './database.ts';
import { makeFriendlyKey } from './tokens.ts';

/** A row of a submission's `warnings`. */
export interface StoredWarning {
  readonly text: string;
  /** The key of the friendly that shows it. */
  readonly replay: string | null;
}

/** The match behind a warning is kept as a friendly, so that it can be watched. */
export async function saveCheck(
  db: Database,
  taskId: number,
  { accepted, message, warnings, contents, pace }: CheckResult,
): Promise<void> {
  const stored = warnings.map(
    ({ text, match }): StoredWarning => ({ text: printable(text), replay: match ? makeFriendlyKey() : null }),
  );
  const friendlies = warnings.flatMap(({ match }, index) => {
    if (match === undefined) return [];
    const { record, seat } = match;
    const { players, winner, reason, ranks = [], scores = [] } = record;
    const house = players[seat === 0 ? 1 : 0] ?? '';
    return {
      key: stored[index].replay,
      seat,
      size: players.length,
      house,
      record: JSON.stringify(record),
      winner,
      reason,
      ranks,
      scores,
    };
  });
  await db.$executeRaw`
    WITH done AS (
      DELETE FROM "Task" WHERE id = ${taskId} RETURNING "submissionId", "teamId"
    ), judged AS (
      UPDATE "Submission" SET
        status = ${accepted ? 'accepted' : 'rejected'}::"SubmissionStatus", message = ${printable(message)},
        warnings = ${JSON.stringify(stored)}::text::jsonb, contents = ${JSON.stringify(contents) ?? null}::text::jsonb,
        "decisionMs" = ${pace?.decisionMs ?? null}, "budgetMs" = ${pace?.budgetMs ?? null}, turns = ${pace?.turns ?? null}
      FROM done WHERE id = done."submissionId"
    ), shown AS (
      SELECT *, nextval('"Participant_id_seq"')::int AS own, nextval('"Participant_id_seq"')::int AS opponent
      FROM done, jsonb_to_recordset(${JSON.stringify(friendlies)}::text::jsonb)
        AS f(key text, seat int, size int, house text, record text, winner int, reason text, ranks int[], scores float8[])
    ), seated AS (
      INSERT INTO "Participant" (id, kind, "teamId", "submissionId", house)
      SELECT own, 'upload'::"ParticipantKind", "teamId", "submissionId", NULL FROM shown
      UNION ALL SELECT opponent, 'house', NULL, NULL, house FROM shown WHERE size > 1
    )
    INSERT INTO "Match" (purpose, status, key, "ownerId", seats, record, winner, reason, ranks, scores)
    SELECT 'check', 'finished', key, own, array_fill(opponent, ARRAY[seat]) || own || array_fill(opponent, ARRAY[size - seat - 1]),
      record, winner, reason, ranks, scores
    FROM shown`;
}

export interface MatchResult {
  /** A match by hand goes on: it is `open` for the person, or `waiting` if the strategy moves again. */
  readonly status: MatchStatus;
  readonly record: MatchRecord;
  readonly message?: string;
  readonly forgotten?: number;
}

/** It is left out of the statement when it is not needed, since even planning it takes time. */
const ANOTHER_TASK = Prisma.sql`again AS (
  INSERT INTO "Task" (kind, "matchId", priority, "contestId", "teamId")
  SELECT kind, "matchId", priority, "contestId", "teamId" FROM done
),`;

/** It is left out too, in a match with no fault. */
function noteFaults(record: MatchRecord): Prisma.Sql {
  const seats = faultsOf(record).map(({ seat }) => seat);
  if (seats.length === 0) return Prisma.empty;
  return Prisma.sql`, noted AS (
    INSERT INTO "Fault" ("matchId", "participantId")
    SELECT m.id, m.seats[seat + 1] FROM counted, "Match" m, unnest(${seats}::int[]) AS seat
    WHERE m.id = (SELECT "matchId" FROM done)
  )`;
}

/** Who played a match, and how long it took them. */
export interface Judging {
  readonly worker: string;
  readonly workerLinkId: number | null;
  readonly judgedMs: number;
  readonly setupMs: number;
}

/** Counts the result in its series. The server finishes a tournament, since only its format knows when it is over. */
export async function saveMatch(
  db: Database,
  taskId: number,
  { status, record, message = '', forgotten = 0 }: MatchResult,
  { worker, workerLinkId, judgedMs, setupMs }: Judging,
): Promise<void> {
  // The match is locked before its task, as when the server deletes it. The other order could deadlock.
  await executeInTurn(db)`
    WITH done AS (
      DELETE FROM "Task" WHERE "matchId" = (
        SELECT id FROM "Match" WHERE id = (SELECT "matchId" FROM "Task" WHERE id = ${taskId}) FOR NO KEY UPDATE
      ) AND id = ${taskId} RETURNING *
    ), ${status === 'waiting' ? ANOTHER_TASK : Prisma.empty} counted AS (
      UPDATE "Series" s SET "matchesDone" = s."matchesDone" + 1, "judgedMs" = s."judgedMs" + ${judgedMs}
      FROM done WHERE s.id = done."seriesId" AND s.status IN ('running', 'paused')
      RETURNING s.id, s."matchesDone"
    ) ${noteFaults(record)}
    UPDATE "Match" m SET
      status = ${status}::"MatchStatus", "finishOrder" = counted."matchesDone", record = ${JSON.stringify(record)},
      winner = ${record.winner}, reason = ${record.reason}, message = ${printable(message)}, forgotten = ${forgotten},
      ${record.ranks ? Prisma.sql`ranks = ${record.ranks}::int[], scores = ${record.scores ?? []}::float8[],` : Prisma.empty}
      worker = ${worker}, "workerLinkId" = ${workerLinkId},
      "judgedMs" = coalesce(m."judgedMs", 0) + ${judgedMs}, "setupMs" = ${setupMs}, "changedAt" = now() AT TIME ZONE 'UTC'
    FROM done LEFT JOIN counted ON true WHERE m.id = done."matchId" AND counted.id IS NOT DISTINCT FROM done."seriesId"`;
}

/** Charges the time of a team's request to the tournaments that it held up. */
export async function chargeRequest(db: Database, ms: number): Promise<void> {
  // Locked in one order, or two workers could each hold the series that the other wants.
  await executeInTurn(db)`
    UPDATE "Series" SET "requestsMs" = "requestsMs" + ${ms} WHERE id IN (
      SELECT id FROM "Series" WHERE kind = 'tournament' AND status = 'running' ORDER BY id FOR NO KEY UPDATE)`;
}
