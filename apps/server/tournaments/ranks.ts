import { LRUCache } from 'lru-cache';
import type { Ranks } from '#api/progress.ts';
import { isRanked } from '#core/ranking/standings.ts';
import { remember } from '#core/remember.ts';
import type { Database } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { readSnapshot } from './scoreboard.ts';
import { listTournaments } from './tournaments.ts';

type RankByTeam = ReadonlyMap<number, number>;

/** A long league has more large runs than the scoreboards have room for. Its ranks alone are small, and are kept apart. */
const finishedRuns = new LRUCache<string, Promise<RankByTeam>>({ max: 2000 });

/** The ranks of each stage's latest finished run. As in the totals, a sealed run is left out for organizers too. */
export async function readRanks(
  db: Database,
  { id: contestId, stages }: WholeContest,
  teamId?: number,
): Promise<Ranks> {
  const shown = (await listTournaments(db, { contestId })).filter(
    ({ status, sealed }) => status === 'finished' && !sealed,
  );
  const runs = stages.flatMap(({ id }) => shown.find(({ stageId }) => stageId === id) ?? []);
  const disqualified = await db.team.findMany({
    where: { contestId, disqualified: { not: null } },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  const byStage: RankByTeam[] = [];
  for (const { id, seed, revision } of runs) {
    // Only a rejudge or a disqualification changes a finished run.
    const key = JSON.stringify([id, seed, revision, disqualified]);
    byStage.push(await remember(finishedRuns, key, () => ranksIn(db, id)));
  }
  const ranked = [...new Set(byStage.flatMap((ranks) => [...ranks.keys()]))].sort((a, b) => a - b);
  return {
    stages: runs.map(({ id, kind, name }, index) => ({
      key: kind,
      name,
      tournament: id,
      teams: byStage[index].size,
    })),
    rows: ranked
      .filter((id) => teamId === undefined || id === teamId)
      .map((id) => ({ teamId: id, ranks: byStage.map((ranks) => ranks.get(id) ?? null) })),
  };
}

async function ranksIn(db: Database, tournamentId: number): Promise<RankByTeam> {
  const { standings } = (await readSnapshot(db, tournamentId)).view;
  return new Map(standings.filter(isRanked).map(({ teamId, rank }) => [teamId, rank]));
}
