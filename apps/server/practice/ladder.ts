import { LRUCache } from 'lru-cache';
import type { FriendlySummary } from '#api/matches.ts';
import type { LadderView } from '#api/practice.ts';
import { LIMITS } from '#core/limits.ts';
import { houseLadder } from '#core/match/friendly.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { asDuel } from '#core/ranking/comparison.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { placeByRating } from '#core/ranking/formats/rated.ts';
import { isRatedLadder } from '#core/ranking/ladder.ts';
import { placeByShare, rowsOf, unrankReferences } from '#core/ranking/standings.ts';
import type { Contest, Database, Participant, Series, Transaction } from '#store/database.ts';
import type { Platform } from '../http/platform.ts';
import { summarizeFriendlies } from '../matches/friendlies.ts';

/** A row of the ladder. `rowId` is the name that the API gives it. */
export type LadderEntry = Participant & {
  readonly rowId: string;
  readonly name: string;
  readonly isReference: boolean | null;
};

export function findLadder(tx: Transaction, contestId: number): Promise<Series | null> {
  return tx.series.findFirst({ where: { contestId, kind: 'ladder', status: 'running' } });
}

/** Each team's newest upload on the ladder, then its house strategies. A replaced upload's matches stop counting, and their links still open. */
export async function ladderEntries(tx: Transaction, ladder: Series | null): Promise<LadderEntry[]> {
  return tx.$queryRaw`
    SELECT DISTINCT ON (p."teamId", p.house) p.*, p.kind::text,
      coalesce(team.id::text, 'house-' || p.house) AS "rowId", coalesce(team.name, p.house) AS name, team."isReference"
    FROM "Participant" p LEFT JOIN "Team" team ON team.id = p."teamId"
    WHERE p."seriesId" = ${ladder?.id ?? 0} AND team."withdrawnAt" IS NULL
    ORDER BY p."teamId", p.house, p."submissionId" DESC`;
}

/** The matches between these entries in which each of `rowIds` plays. */
export async function listLadderMatches(
  db: Database,
  contestId: number,
  rowIds: readonly string[],
): Promise<FriendlySummary[]> {
  const ladder = await findLadder(db, contestId);
  const entries = await ladderEntries(db, ladder);
  const ids = entries.map(({ id }) => id);
  const wanted = rowIds.map((rowId) => entries.find((entry) => entry.rowId === rowId)?.id ?? 0);
  const matches = await db.match.findMany({
    where: { seriesId: ladder?.id ?? 0, seats: { hasEvery: wanted } },
    orderBy: { id: 'asc' },
    omit: { record: true },
  });
  return summarizeFriendlies(
    db,
    matches.filter(({ seats }) => seats.every((id) => ids.includes(id))),
  );
}

/** A large ladder has thousands of matches, and is asked for several times a second. */
const lastRead = new LRUCache<number, { stamp: string; view: Promise<LadderView> }>({ max: LIMITS.contests });

export async function readLadder({ db, games }: Platform, contest: Contest): Promise<LadderView> {
  const ladder = await findLadder(db, contest.id);
  const entries = await ladderEntries(db, ladder);
  // Matches are only added or removed together with an entry.
  const stamp = JSON.stringify([entries, ladder]);
  const last = lastRead.get(contest.id);
  if (last?.stamp === stamp) return last.view;

  const loaded = games.get(contest.game);
  const view = countLadder(
    db,
    ladder,
    entries,
    loaded === undefined ? [] : houseLadder(loaded.game, loaded.house.keys()),
  );
  // It is kept while it is still being counted, so that those who ask meanwhile share the work.
  lastRead.set(contest.id, { stamp, view });
  view.catch(() => lastRead.delete(contest.id));
  return view;
}

/** The house strategies are listed before anyone has played them. */
async function countLadder(
  db: Transaction,
  ladder: Series | null,
  entries: LadderEntry[],
  house: string[],
): Promise<LadderView> {
  const teams = entries.filter(({ kind }) => kind === 'upload');
  const rows = [
    ...teams.map(({ rowId, name }) => ({ id: rowId, team: name, house: false })),
    ...house.map((name) => ({ id: `house-${name}`, team: name, house: true })),
  ];
  const indexes = new Map(entries.map(({ id, rowId }) => [id, rows.findIndex((row) => row.id === rowId)]));
  const groups = await db.match.groupBy({
    by: ['seats', 'winner', 'ranks', 'scores', 'status'],
    where: { seriesId: ladder?.id ?? 0, seats: { hasSome: entries.map(({ id }) => id) } },
    _count: true,
  });

  const table = new CrossTable(rows.length);
  let [matchesDone, matchesTotal] = [0, 0];
  for (const { seats, status, _count, ...result } of groups) {
    const seated = seats.map((id) => indexes.get(id) ?? -1);
    if (seated.includes(-1)) continue;
    matchesTotal += _count;
    if (status !== 'finished') continue;
    matchesDone += _count;
    const isFirst = seats.map((id) => id === seats[0]);
    table.add(seated.slice(0, 2), seats.length > 2 ? asDuel(result, isFirst) : result, _count);
  }

  const rankBy = ladder === null ? undefined : settingsOf(ladder).rankBy;
  const placings =
    ladder !== null && isRatedLadder(settingsOf(ladder))
      ? placeByRating(table)
      : placeByShare(table, { rankBy });
  const ranked = rowsOf(
    { names: rows.map(({ team }) => team) },
    placings.map((placing, index) => (table.played(index) === 0 ? { merits: [-Infinity] } : placing)),
    table,
    // A match of more seats counts as a duel here.
    { rankBy, seats: 2, drawWorth: 0 },
  );
  return {
    matchesDone,
    matchesTotal,
    standings: unrankReferences(ranked, ({ index }) => teams[index]?.isReference === true).map(
      ({ index, ...row }) => ({ ...rows[index], ...row }),
    ),
    ...table.inOrder(ranked.map(({ index }) => index)),
  };
}
