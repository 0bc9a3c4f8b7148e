import type { Problem, TeamState } from '#core/organizer-api.ts';
import type { Database } from '#store/database.ts';
import type { Platform } from '../platform.ts';
import { viewSubmission, WITHOUT_SOURCE } from '../submissions/submissions.ts';
import { viewTeam } from '../teams/teams.ts';

const PROBLEMS_SHOWN = 50;
const NAME = { select: { team: { select: { name: true } } } } as const;

export async function teamStates(platform: Platform, contestId: number): Promise<TeamState[]> {
  const { db } = platform;
  const teams = await db.team.findMany({ where: { contestId }, orderBy: { number: 'asc' } });
  const tallies = await db.$queryRaw<
    { teamId: number; uploads: number; latest: number; entry: number | null }[]
  >`
    SELECT s."teamId", count(*)::int AS uploads, max(s.id) AS latest, max(s.id) FILTER (WHERE s.status = 'accepted') AS entry
    FROM "Submission" s JOIN "Team" team ON team.id = s."teamId"
    WHERE team."contestId" = ${contestId} GROUP BY s."teamId"`;
  const submissions = await db.submission.findMany({
    where: { id: { in: tallies.flatMap(({ latest, entry }) => [latest, entry ?? latest]) } },
    omit: WITHOUT_SOURCE,
  });
  const views = new Map<unknown, TeamState['entry']>(
    submissions.map((each) => [each.id, viewSubmission(platform, each)]),
  );

  return teams.map((team) => {
    const tally = tallies.find(({ teamId }) => teamId === team.id);
    return {
      ...viewTeam(team),
      withdrawn: team.withdrawnAt !== null,
      uploads: tally?.uploads ?? 0,
      entry: views.get(tally?.entry) ?? null,
      latest: views.get(tally?.latest) ?? null,
    };
  });
}

/** What the platform has failed to judge in this contest, the stuck ones first. */
export async function problems(db: Database, contestId: number): Promise<Problem[]> {
  const first = { orderBy: [{ stuck: 'desc' as const }, { id: 'asc' as const }], take: PROBLEMS_SHOWN };
  const state = { id: true, problem: true, attempts: true, stuck: true } as const;
  const checks = await db.submission.findMany({
    where: { team: { contestId }, status: 'checking', problem: { not: null } },
    select: { ...state, ...NAME.select },
    ...first,
  });
  const matches = await db.match.findMany({
    where: {
      tournament: { contestId, status: { not: 'cancelled' } },
      finished: false,
      problem: { not: null },
    },
    select: { ...state, first: NAME, second: NAME },
    ...first,
  });
  const friendlies = await db.friendly.findMany({
    where: { team: { contestId }, status: 'waiting', problem: { not: null } },
    select: { ...state, ...NAME.select },
    ...first,
  });
  return [
    ...checks.map((check) => ({ ...check, kind: 'check' as const, teams: [check.team.name] })),
    ...matches.map((match) => ({
      ...match,
      kind: 'match' as const,
      teams: [match.first.team.name, match.second.team.name],
    })),
    ...friendlies.map((each) => ({ ...each, kind: 'friendly' as const, teams: [each.team.name] })),
  ].map(({ kind, id, teams, problem, attempts, stuck }) => ({
    kind,
    id,
    teams,
    cause: problem ?? '',
    attempts,
    stuck,
  }));
}
