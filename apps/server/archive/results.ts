// Results are read in short queries, at the pace of the download, yet as they were at the manifest's moment.
import type { ArchivedResult, ArchivedTournament } from '#core/ranking/archive.ts';
import type { Database } from '#store/database.ts';

const PAGE = 100;
/** A page ends early once its records have this many bytes, so that long logs never hold up the site. */
const PAGE_BYTES = 500_000;

interface Result {
  readonly match: number;
  readonly seats: number[];
  readonly record: string;
}

export async function* countedResults(
  db: Database,
  { id, matchesDone, rejudges }: ArchivedTournament,
): AsyncGenerator<ArchivedResult[]> {
  const lastRejudge = rejudges.at(-1)?.id ?? 0;
  for (let done = 0; done < matchesDone; ) {
    // Only a rejudge changes a result. The first one applied since that moment holds what it was then.
    const results = await db.$queryRaw<Result[]>`
      SELECT m.id AS match, m.seats, coalesce((
        SELECT old.record FROM "Rejudge" r JOIN "Match" old ON old."seriesId" = r."seriesId"
        WHERE r."tournamentId" = ${id} AND r.status = 'applied' AND r.id > ${lastRejudge} AND old."originalId" = m.id
        ORDER BY r.id LIMIT 1
      ), m.record) AS record
      FROM (
        SELECT id, seats, record, "finishOrder", sum(octet_length(record)) OVER (ORDER BY "finishOrder") - octet_length(record) AS before
        FROM "Match" WHERE "seriesId" = (SELECT "seriesId" FROM "Tournament" WHERE id = ${id})
          AND "finishOrder" > ${done} AND "finishOrder" <= ${Math.min(done + PAGE, matchesDone)}
      ) m WHERE before < ${PAGE_BYTES} ORDER BY m."finishOrder"`;
    done += requireSome(results).length;
    yield results.map((result) => parse(result));
  }
}

/** The copies of an applied rejudge never change again. */
export async function* replacedResults(
  db: Database,
  { rejudges }: ArchivedTournament,
): AsyncGenerator<ArchivedResult[]> {
  for (const rejudge of rejudges) {
    for (let done = 0, after = 0; done < rejudge.matches; ) {
      const results = await db.$queryRaw<(Result & { id: number })[]>`
        SELECT id, "originalId" AS match, seats, record FROM (
          SELECT *, sum(octet_length(record)) OVER (ORDER BY id) - octet_length(record) AS before
          FROM "Match" WHERE "seriesId" = (SELECT "seriesId" FROM "Rejudge" WHERE id = ${rejudge.id}) AND id > ${after} ORDER BY id LIMIT ${PAGE}
        ) m WHERE before < ${PAGE_BYTES} ORDER BY id`;
      done += requireSome(results).length;
      after = results[results.length - 1].id;
      yield results.map((result) => parse(result, rejudge.id));
    }
  }
}

function parse({ match, seats, record }: Result, rejudge?: number): ArchivedResult {
  return { match, entries: seats, rejudge, record: JSON.parse(record) };
}

function requireSome(results: Result[]): Result[] {
  if (results.length === 0) throw new Error('The contest was deleted during the download of its archive');
  return results;
}

/** Whether the archive may pass 4 GB, or 65,535 files. Measuring many more records would itself hold up the site. */
export async function isLarge(db: Database, tournaments: readonly ArchivedTournament[]): Promise<boolean> {
  if (tournaments.reduce((sum, { matchesDone }) => sum + matchesDone, 0) > 50_000) return true;
  const [{ bytes }] = await db.$queryRaw<{ bytes: number | null }[]>`
    SELECT sum(octet_length(record))::float8 AS bytes FROM "Match"
    WHERE "seriesId" IN (SELECT "seriesId" FROM "Tournament" WHERE id = ANY(${tournaments.map(({ id }) => id)}::int[]))`;
  const ids = tournaments.flatMap(({ entries }) => entries.map(({ submissionId }) => submissionId));
  const [{ sources }] = await db.$queryRaw<{ sources: number | null }[]>`
    SELECT sum(octet_length(source))::float8 AS sources FROM unnest(${ids}::int[]) AS entry (id) JOIN "Submission" USING (id)`;
  return (bytes ?? 0) + (sources ?? 0) > 2 ** 30;
}
