import type { Totals } from '#api/stages.ts';
import type { TournamentView } from '#api/tournaments.ts';
import type { TeamRow } from '#core/ranking/standings.ts';
import { type CountedStage, type CountedTeam, rankTotals, runThatCounts } from '#core/ranking/totals.ts';
import type { Database, Prisma, Team } from '#store/database.ts';
import type { WholeContest } from '../contests/contests.ts';
import { PUBLIC } from '../teams/teams.ts';
import { readSnapshot } from './scoreboard.ts';
import { listTournaments } from './tournaments.ts';

interface TotalsOptions {
  readonly withSealed: boolean;
  /** For a preview: one team as it would be, and the standings that would then differ, by tournament. */
  readonly supposing?: { readonly team: Team; readonly standings: ReadonlyMap<number, TeamRow[]> };
  /** For an archive: the tournaments as it has them, newest first. */
  readonly views?: readonly TournamentView[];
}

export type WeightedStage = CountedStage & Totals['stages'][number];

export interface AdjustedTeam extends CountedTeam {
  readonly adjustments: readonly { readonly points: number; readonly reason: string }[];
}

/** Each stage that has a weight, with the points of its latest finished run. */
export async function readWeightedStages(
  db: Database,
  contest: WholeContest,
  { withSealed, supposing, views }: TotalsOptions,
): Promise<WeightedStage[]> {
  const runs: readonly Pick<TournamentView, 'id' | 'kind' | 'status' | 'sealed'>[] =
    views ?? (await listTournaments(db, { contestId: contest.id }));
  return Promise.all(
    contest.stages
      .filter((stage) => stage.weight > 0)
      .map(async ({ key, weight }) => {
        const run = runThatCounts(runs, key, { withSealed });
        const view = run && (views?.find(({ id }) => id === run.id) ?? (await readSnapshot(db, run.id)).view);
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
}

/** Sorted by number. */
export async function readAdjustedTeams(db: Database, which: Prisma.TeamWhereInput): Promise<AdjustedTeam[]> {
  const teams = await db.team.findMany({
    where: { ...which, isReference: false },
    orderBy: { number: 'asc' },
    include: { adjustments: { orderBy: { id: 'asc' } } },
  });
  return teams.map(({ id, name, disqualified, adjustments }) => ({
    id,
    name,
    isDisqualified: disqualified !== null,
    adjustments,
  }));
}

/** The ranking of the teams that have played for points, or that the public lists. */
export async function readTotals(
  db: Database,
  contest: WholeContest,
  options: TotalsOptions,
): Promise<Totals> {
  const stages = await readWeightedStages(db, contest, options);
  const played = [...new Set(stages.flatMap(({ points }) => [...(points?.keys() ?? [])]))];
  const stored = await readAdjustedTeams(db, {
    contestId: contest.id,
    OR: [{ ...PUBLIC, withdrawnAt: null }, { id: { in: played } }],
  });
  const supposed = options.supposing?.team;
  const teams = stored.map((team) =>
    team.id === supposed?.id ? { ...team, isDisqualified: supposed.disqualified !== null } : team,
  );
  return {
    stages: stages.map(({ key, tournament, outOfDate }) => ({ key, tournament, outOfDate })),
    rows: rankTotals(stages, teams),
  };
}

/** Whether the totals may differ from the stages' points. */
export async function hasAdjustments(db: Database, contestId: number): Promise<boolean> {
  return (await db.adjustment.findFirst({ where: { team: { contestId, disqualified: null } } })) !== null;
}
