// Results are read in short queries, at the pace of the download, yet as they were at the manifest's moment.
import type { ArchivedResult, ArchivedTournament } from '#core/ranking/archive.ts';
import type { Database } from '#store/database.ts';

const PAGE = 100;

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
  for (let done = 0; done < matchesDone; done += PAGE) {
    // Only a rejudge changes a result. The first one applied since that moment holds what it was then.
    const results = await db.$queryRaw<Result[]>`
      SELECT m.id AS match, m.seats, coalesce((
        SELECT old.record FROM "Rejudge" r JOIN "Match" old ON old."seriesId" = r."seriesId"
        WHERE r."tournamentId" = ${id} AND r.status = 'applied' AND r.id > ${lastRejudge} AND old."originalId" = m.id
        ORDER BY r.id LIMIT 1
      ), m.record) AS record
      FROM "Match" m
      WHERE m."seriesId" = (SELECT "seriesId" FROM "Tournament" WHERE id = ${id}) AND m."finishOrder" > ${done} AND m."finishOrder" <= ${Math.min(done + PAGE, matchesDone)}
      ORDER BY m."finishOrder"`;
    yield results.map((result) => parse(result));
  }
}

/** The copies of an applied rejudge never change again. */
export async function* replacedResults(
  db: Database,
  { rejudges }: ArchivedTournament,
): AsyncGenerator<ArchivedResult[]> {
  for (const rejudge of rejudges) {
    for (let done = 0, after = 0; done < rejudge.matches; done += PAGE) {
      const results = await db.$queryRaw<(Result & { id: number })[]>`
        SELECT id, "originalId" AS match, seats, record FROM "Match"
        WHERE "seriesId" = (SELECT "seriesId" FROM "Rejudge" WHERE id = ${rejudge.id}) AND id > ${after} ORDER BY id LIMIT ${PAGE}`;
      after = results[results.length - 1].id;
      yield results.map((result) => parse(result, rejudge.id));
    }
  }
}

function parse({ match, seats, record }: Result, rejudge?: number): ArchivedResult {
  return { match, entries: seats, rejudge, record: JSON.parse(record) };
}
