import type { Totals } from '#api/stages.ts';
import { rankPlacings, type TeamRow } from '#core/ranking/standings.ts';
import type { Database, Team } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { PUBLIC } from '../teams/teams.ts';
import { readSnapshot } from './scoreboard.ts';
import { listTournaments } from './tournaments.ts';

interface TotalsOptions {
  readonly withSealed: boolean;
  /** For a preview: one team as it would be, and the standings that would then differ, by tournament. */
  readonly supposing?: { readonly team: Team; readonly standings: ReadonlyMap<number, TeamRow[]> };
}

/** The sum, over the stages, of the weight times the points of the latest finished run. A team that was not in it has 0. */
export async function readTotals(
  db: Database,
  contest: WholeContest,
  { withSealed, supposing }: TotalsOptions,
): Promise<Totals> {
  const finished = (await listTournaments(db, { contestId: contest.id })).filter(
    ({ status, sealed }) => status === 'finished' && (withSealed || !sealed),
  );
  const stages = await Promise.all(
    contest.stages
      .filter((stage) => stage.weight > 0)
      .map(async ({ id, key, weight }) => {
        const run = finished.find(({ stageId }) => stageId === id);
        const view = run && (await readSnapshot(db, run.id)).view;
        const standings = view && (supposing?.standings.get(view.id) ?? view.standings);
        return {
          key,
          weight,
          tournament: run?.id ?? null,
          outOfDate: Boolean(view?.outOfDate),
          points: standings && new Map(standings.map(({ teamId, points }) => [teamId, points])),
        };
      }),
  );
  const played = [...new Set(stages.flatMap(({ points }) => [...(points?.keys() ?? [])]))];
  const stored = await db.team.findMany({
    where: {
      contestId: contest.id,
      isReference: false,
      OR: [{ ...PUBLIC, withdrawnAt: null }, { id: { in: played } }],
    },
    orderBy: { number: 'asc' },
  });
  const teams = stored.map((team) => (team.id === supposing?.team.id ? supposing.team : team));
  const rowOf = ({ id, name }: Team): Omit<Totals['rows'][number], 'rank'> => {
    const points = stages.map((stage) => (stage.points ? (stage.points.get(id) ?? 0) : null));
    const sum = stages.reduce((total, { weight }, index) => total + weight * (points[index] ?? 0), 0);
    // Rounded, so that 0.1 + 0.2 ties with 0.3.
    return { team: name, teamId: id, points, total: Math.round(sum * 1e6) / 1e6 };
  };
  const rows = teams.filter(({ disqualified }) => disqualified === null).map(rowOf);
  const ranked = rankPlacings(
    { names: rows.map(({ team }) => team) },
    rows.map(({ total }) => ({ merits: [total] })),
  );
  return {
    stages: stages.map(({ key, tournament, outOfDate }) => ({ key, tournament, outOfDate })),
    rows: [
      ...ranked.map(({ index, rank }) => ({ rank, ...rows[index] })),
      ...teams
        .filter(({ disqualified }) => disqualified !== null)
        .map((team) => ({ rank: null, ...rowOf(team), disqualified: true as const })),
    ],
  };
}
