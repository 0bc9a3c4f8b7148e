import { LRUCache } from 'lru-cache';
import type { PracticeReport } from '#api/practice.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { type ComparedMatch, type Comparison, compare, DistinctPairs } from '#core/ranking/comparison.ts';
import type { Database, Match } from '#store/database.ts';
import { summarizeFriendlies } from '../matches/friendlies.ts';

type Listed = Omit<Match, 'record'>;

/** A comparison needs the records, whose logs may be megabytes long. So it is worked out once, and kept by its matches. */
const comparisons = new LRUCache<
  string,
  Pick<PracticeReport, 'comparison'>,
  () => Promise<Comparison | null>
>({
  max: 10_000,
  ignoreFetchAbort: true,
  fetchMethod: async (_key, _stale, { context: work }) => ({ comparison: await work() }),
});

/** How an upload did against the team's previous entry, and against the house. */
export async function reportOn(db: Database, submissionId: number): Promise<PracticeReport> {
  const friendlies = await db.match.findMany({
    where: { owner: { submissionId, seriesId: { not: null } }, purpose: { in: ['comparison', 'house'] } },
    orderBy: { id: 'asc' },
    omit: { record: true },
  });
  const compared = friendlies.filter(({ purpose }) => purpose === 'comparison');
  const matches = await summarizeFriendlies(db, friendlies);
  if (compared.length === 0 || compared.some(({ status }) => status === 'waiting'))
    return { comparison: null, matches };
  const key = compared.map((match) => match.key).join();
  return { ...(await comparisons.forceFetch(key, { context: () => compareIn(db, compared) })), matches };
}

async function compareIn(db: Database, matches: readonly Listed[]): Promise<Comparison | null> {
  const trials: (ComparedMatch & Pick<MatchRecord, 'seed'>)[] = [];
  // One record is held at a time.
  for (const { id, seats, ownerId } of matches.filter(({ status }) => status === 'finished')) {
    const stored = await db.match.findUnique({ where: { id }, select: { record: true } });
    if (stored === null) return null;
    const { logs: _, seed, ...record }: MatchRecord = JSON.parse(String(stored.record));
    trials.push({ record, seed, isOwn: seats.map((seat) => seat === ownerId) });
  }
  const series = await db.series.findUnique({ where: { id: Number(matches[0].seriesId) } });
  if (series === null) return null;
  const pairs = new DistinctPairs(settingsOf(series));
  // An opening may favour a seat, so it counts only once it has been played from both.
  for (const pair of Map.groupBy(trials, ({ seed }) => seed).values())
    if (pair.length === 2) for (const match of pair) pairs.add(match);
  return compare(pairs);
}
