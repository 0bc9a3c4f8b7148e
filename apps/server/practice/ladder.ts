import { LRUCache } from 'lru-cache';
import type { LadderView } from '#core/api.ts';
import type { Seat } from '#core/game/game.ts';
import { houseLadder } from '#core/match/friendly.ts';
import { inSeatOrder } from '#core/match/record.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { rankByShare } from '#core/ranking/standings.ts';
import type { Contest, Prisma, Transaction } from '#store/database.ts';

import type { Platform } from '../platform.ts';

export interface LadderEntry {
  readonly teamId: number;
  readonly name: string;
  readonly submissionId: number;
}

/** Each team's newest upload whose practice is scheduled. */
export function ladderEntries(tx: Transaction, contestId: number): Promise<LadderEntry[]> {
  return tx.$queryRaw`
    SELECT team.id AS "teamId", team.name, max(s.id) AS "submissionId"
    FROM "Team" team JOIN "Submission" s ON s."teamId" = team.id
    WHERE team."contestId" = ${contestId} AND team."withdrawnAt" IS NULL AND s.practiced
    GROUP BY team.id ORDER BY team.id`;
}

/** The matches that count. Those of a replaced entry are left out, and their links still open. */
export function ladderMatches(entries: readonly LadderEntry[]): Prisma.FriendlyWhereInput {
  const current = { in: entries.map(({ submissionId }) => submissionId) };
  return {
    submissionId: current,
    retired: false,
    OR: [{ purpose: 'house' }, { purpose: 'ladder', rivalId: current }],
  };
}

/** A large ladder has thousands of matches, and is asked for several times a second. */
const lastRead = new LRUCache<number, { stamp: string; ladder: LadderView }>({ max: 20 });

export async function readLadder({ db, games }: Platform, contest: Contest): Promise<LadderView> {
  const entries = await ladderEntries(db, contest.id);
  const progress = await db.friendly.groupBy({
    by: ['status'],
    where: ladderMatches(entries),
    orderBy: { status: 'asc' },
    _count: true,
    _max: { id: true },
  });
  const stamp = JSON.stringify([entries, progress]);
  const last = lastRead.get(contest.id);
  if (last?.stamp === stamp) return last.ladder;

  const loaded = games.get(contest.game);
  const ladder = await countLadder(
    db,
    entries,
    loaded === undefined ? [] : houseLadder(loaded.game, loaded.house.keys()),
  );
  lastRead.set(contest.id, { stamp, ladder });
  return ladder;
}

async function countLadder(db: Transaction, entries: LadderEntry[], house: string[]): Promise<LadderView> {
  const groups = await db.friendly.groupBy({
    by: ['submissionId', 'rivalId', 'house', 'seat', 'winner', 'status'],
    where: ladderMatches(entries),
    _count: true,
  });

  const players = [
    ...entries.map(({ teamId, name }) => ({ id: String(teamId), team: name, house: false })),
    ...house.map((name) => ({ id: `house-${name}`, team: name, house: true })),
  ];
  const indexes = new Map<unknown, number>(
    [...entries.map(({ submissionId }) => submissionId), ...house].map((key, index) => [key, index]),
  );
  const table = new CrossTable(players.length);
  let [matchesDone, matchesTotal] = [0, 0];
  for (const { submissionId, rivalId, house: name, seat, winner, status, _count } of groups) {
    const [own, opponent] = [indexes.get(submissionId), indexes.get(rivalId ?? name)];
    if (own === undefined || opponent === undefined) continue;
    matchesTotal += _count;
    if (status !== 'finished') continue;
    matchesDone += _count;
    table.add(inSeatOrder(seat, own, opponent), winner as Seat | null, _count);
  }

  const ranked = rankByShare(
    players.map(({ team }) => team),
    table,
  );
  return {
    matchesDone,
    matchesTotal,
    standings: ranked.map(({ index, ...row }) => ({ ...players[index], ...row })),
    ...table.inOrder(ranked.map(({ index }) => index)),
  };
}
