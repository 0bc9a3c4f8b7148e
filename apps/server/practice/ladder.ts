import { LRUCache } from 'lru-cache';
import type { FriendlySummary } from '#api/matches.ts';
import type { LadderView } from '#api/practice.ts';
import type { Seat } from '#core/game/game.ts';
import { houseLadder } from '#core/match/friendly.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { rankByShare, unrankReferences } from '#core/ranking/standings.ts';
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
  const entries = await ladderEntries(db, await findLadder(db, contestId));
  const ids = entries.map(({ id }) => id);
  const wanted = rowIds.map((rowId) => entries.find((entry) => entry.rowId === rowId)?.id ?? 0);
  const matches = await db.match.findMany({
    where: { ownerId: { in: ids }, seats: { hasEvery: wanted } },
    orderBy: { id: 'asc' },
    omit: { record: true },
  });
  return summarizeFriendlies(
    db,
    matches.filter(({ seats }) => seats.every((id) => ids.includes(id))),
  );
}

/** A large ladder has thousands of matches, and is asked for several times a second. */
const lastRead = new LRUCache<number, { stamp: string; view: LadderView }>({ max: 20 });

export async function readLadder({ db, games }: Platform, contest: Contest): Promise<LadderView> {
  const ladder = await findLadder(db, contest.id);
  const entries = await ladderEntries(db, ladder);
  // Matches are only added or removed together with an entry.
  const stamp = JSON.stringify([entries, ladder]);
  const last = lastRead.get(contest.id);
  if (last?.stamp === stamp) return last.view;

  const loaded = games.get(contest.game);
  const view = await countLadder(
    db,
    entries,
    loaded === undefined ? [] : houseLadder(loaded.game, loaded.house.keys()),
  );
  lastRead.set(contest.id, { stamp, view });
  return view;
}

/** The house strategies are listed before anyone has played them. */
async function countLadder(db: Transaction, entries: LadderEntry[], house: string[]): Promise<LadderView> {
  const teams = entries.filter(({ kind }) => kind === 'upload');
  const rows = [
    ...teams.map(({ rowId, name }) => ({ id: rowId, team: name, house: false })),
    ...house.map((name) => ({ id: `house-${name}`, team: name, house: true })),
  ];
  const indexes = new Map(entries.map(({ id, rowId }) => [id, rows.findIndex((row) => row.id === rowId)]));
  const groups = await db.match.groupBy({
    by: ['seats', 'winner', 'status'],
    where: { ownerId: { in: teams.map(({ id }) => id) } },
    _count: true,
  });

  const table = new CrossTable(rows.length);
  let [matchesDone, matchesTotal] = [0, 0];
  for (const { seats, winner, status, _count } of groups) {
    const seated = seats.map((id) => indexes.get(id) ?? -1);
    if (seated.includes(-1)) continue;
    matchesTotal += _count;
    if (status !== 'finished') continue;
    matchesDone += _count;
    table.add(seated, winner as Seat | null, _count);
  }

  const ranked = rankByShare(
    rows.map(({ team }) => team),
    table,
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
