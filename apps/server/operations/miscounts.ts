// A disk that loses writes can leave a tournament that looks finished, and has only some of its results.
// Nothing says for sure how PostgreSQL or an earlier Joute last stopped, so each server counts them once.
import type { QueueView } from '#api/organizing.ts';
import { messageOf } from '#core/errors.ts';
import { remember } from '#core/remember.ts';
import type { Database } from '#store/database.ts';
import { isOutage } from '#store/outage.ts';

type Miscount = QueueView['miscounts'][number];

/** A longer query would hold up the embedded database, which answers one at a time. */
const PAGE = 5000;

const recounts = new WeakMap<Database, Promise<Miscount[]>>();

/** The first call counts, and tells the terminal what it finds. A tournament that has been deleted since is left out. */
export async function readMiscounts(db: Database): Promise<Miscount[]> {
  const miscounts = await remember(recounts, db, () => findMiscounts(db));
  if (miscounts.length === 0) return [];
  const left = await db.tournament.findMany({
    where: { id: { in: miscounts.map(({ tournament }) => tournament) } },
    select: { id: true },
  });
  return miscounts.filter(({ tournament }) => left.some(({ id }) => id === tournament));
}

async function findMiscounts(db: Database): Promise<Miscount[]> {
  const tournaments = await db.$queryRaw<(Omit<Miscount, 'stored'> & { seriesId: number })[]>`
    SELECT c.slug AS contest, t.id AS tournament, s."matchesDone" AS counted, s.id AS "seriesId"
    FROM "Tournament" t JOIN "Series" s ON s.id = t."seriesId" JOIN "Contest" c ON c.id = t."contestId" ORDER BY t.id`;
  const miscounts: Miscount[] = [];
  for (const { seriesId, ...tournament } of tournaments) {
    const stored = await countResults(db, seriesId, tournament.counted);
    if (stored === tournament.counted) continue;
    miscounts.push({ ...tournament, stored });
    console.warn(
      `The data is damaged: tournament ${tournament.tournament} of the contest ${tournament.contest} counted ${tournament.counted} results, and ${stored} are stored. ` +
        'Its standings cannot be trusted. Start that stage again, or restore a backup.',
    );
  }
  return miscounts;
}

/** Leaves out the results that workers have saved and counted since `counted` was read. */
async function countResults(db: Database, seriesId: number, counted: number): Promise<number> {
  let stored = 0;
  try {
    // Asking for the record reads the rows themselves, and not only their index.
    for (let from = 0; from < counted; from += PAGE) {
      const finishOrder = { gt: from, lte: Math.min(from + PAGE, counted) };
      stored += await db.match.count({ where: { seriesId, finishOrder, record: { not: null } } });
    }
    const [{ uncounted }] = await db.$queryRaw<{ uncounted: number }[]>`
      SELECT count(*)::int AS uncounted FROM "Match"
      WHERE "seriesId" = ${seriesId} AND "finishOrder" > (SELECT "matchesDone" FROM "Series" WHERE id = ${seriesId})`;
    return stored + uncounted;
  } catch (error) {
    if (isOutage(error)) throw error;
    console.warn(`Some stored results cannot be read: ${messageOf(error).trim()}`);
    return stored;
  }
}
