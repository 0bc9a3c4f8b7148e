// What reports keep of each match. A rejudge or an erasure may replace a record while it is being read,
// so each statement that saves something made of a record checks that it is still the same.
import type { Seat } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import type { Digest } from '#core/report/digest.ts';
import type { Mistake } from '#core/report/mistake.ts';
import type { Database } from './database.ts';
import { PRIORITY } from './tasks.ts';

/** A finished match of an upload. */
export interface OwnMatch {
  readonly id: number;
  readonly record: MatchRecord;
  readonly ownSeats: Seat[];
  readonly checksum: string;
}

export async function readOwnMatches(
  db: Database,
  submissionId: number,
  ids: readonly number[],
): Promise<OwnMatch[]> {
  const rows = await db.$queryRaw<(Omit<OwnMatch, 'record'> & { record: string })[]>`
    SELECT m.id, m.record, md5(m.record) AS checksum, ARRAY(
      SELECT seat.number::int - 1 FROM unnest(m.seats) WITH ORDINALITY AS seat(id, number)
      WHERE (SELECT "submissionId" FROM "Participant" WHERE id = seat.id) = ${submissionId} ORDER BY 1
    ) AS "ownSeats"
    FROM "Match" m WHERE m.id = ANY(${ids}::int[])`;
  return rows.map((row) => ({ ...row, record: JSON.parse(row.record) }));
}

/** A match that is being changed is passed over, and is digested at the next reading. */
export async function saveDigests(
  db: Database,
  submissionId: number,
  digested: readonly (OwnMatch & { digest: Digest })[],
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Digest" ("submissionId", "matchId", facts)
    SELECT ${submissionId}::int, m.id, new.facts
    FROM unnest(${digested.map(({ id }) => id)}::int[], ${digested.map(({ checksum }) => checksum)}::text[],
      ${digested.map(({ digest }) => JSON.stringify(digest))}::text[]) AS new(id, checksum, facts)
      JOIN "Match" m ON m.id = new.id AND md5(m.record) = new.checksum
    FOR SHARE OF m SKIP LOCKED
    ON CONFLICT DO NOTHING`;
}

/** Gives an upload a task, unless it has one. The task does whatever waits for the coach when it runs. */
export async function askForCoaching(db: Database, submissionId: number): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Task" (kind, priority, "submissionId", "contestId", "teamId")
    SELECT 'practice', ${PRIORITY.practice}::int, upload.id, team."contestId", team.id
    FROM "Submission" upload JOIN "Team" team ON team.id = upload."teamId"
    WHERE upload.id = ${submissionId} AND NOT EXISTS (SELECT 1 FROM "Task" WHERE "submissionId" = upload.id)
    FOR KEY SHARE OF upload
    ON CONFLICT DO NOTHING`;
}

export async function nextForCoach(db: Database, submissionId: number): Promise<OwnMatch | undefined> {
  const next = await db.digest.findFirst({
    where: { submissionId, coaching: 'waiting' },
    select: { matchId: true },
    orderBy: { matchId: 'asc' },
  });
  return next === null ? undefined : (await readOwnMatches(db, submissionId, [next.matchId])).at(0);
}

export async function saveMistake(
  db: Database,
  submissionId: number,
  { id, checksum }: OwnMatch,
  mistake: Mistake | null,
): Promise<void> {
  await db.$executeRaw`
    UPDATE "Digest" SET coaching = 'done', mistake = ${mistake && JSON.stringify(mistake)}
    WHERE "submissionId" = ${submissionId} AND "matchId" = ${id} AND coaching = 'waiting'
      AND (SELECT md5(record) FROM "Match" WHERE id = ${id}) = ${checksum}`;
}
