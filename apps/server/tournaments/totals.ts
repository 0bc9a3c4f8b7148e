import type { Totals } from '#api/stages.ts';
import { rankPlacings } from '#core/ranking/standings.ts';
import type { Database } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { readSnapshot } from './scoreboard.ts';
import { listTournaments } from './tournaments.ts';

/** The sum, over the stages, of the weight times the points of the latest finished run. A team that was not in it has 0. */
export async function readTotals(
  db: Database,
  contest: WholeContest,
  { withSealed }: { withSealed: boolean },
): Promise<Totals> {
  const finished = (await listTournaments(db, { contestId: contest.id })).filter(
    ({ status, sealed }) => status === 'finished' && (withSealed || !sealed),
  );
  const stages = await Promise.all(
    contest.stages
      .filter((stage) => stage.weight > 0)
      .map(async ({ id, key, weight }) => {
        const run = finished.find(({ stageId }) => stageId === id);
        const standings = run && (await readSnapshot(db, run.id)).view.standings;
        return {
          key,
          weight,
          tournament: run?.id ?? null,
          points: standings && new Map(standings.map(({ team, points }) => [team, points])),
        };
      }),
  );
  const teams = await db.team.findMany({ where: { contestId: contest.id, isReference: false } });
  const rows = teams
    .filter(({ name, withdrawnAt }) => withdrawnAt === null || stages.some(({ points }) => points?.has(name)))
    .map(({ name }) => {
      const points = stages.map((stage) => (stage.points ? (stage.points.get(name) ?? 0) : null));
      const sum = stages.reduce((total, { weight }, index) => total + weight * (points[index] ?? 0), 0);
      // Rounded, so that 0.1 + 0.2 ties with 0.3.
      return { team: name, points, total: Math.round(sum * 1e6) / 1e6 };
    });
  const ranked = rankPlacings(
    { names: rows.map(({ team }) => team) },
    rows.map(({ total }) => ({ merits: [total] })),
  );
  return {
    stages: stages.map(({ key, tournament }) => ({ key, tournament })),
    rows: ranked.map(({ index, rank }) => ({ rank, ...rows[index] })),
  };
}
