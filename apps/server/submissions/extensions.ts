// A team's own deadline replaces each earlier one. It never holds up a start, which would show it to everyone.
// So the team and the organizers are told which stages cannot wait for it.
import type { Overview } from '#api/organizing.ts';
import type { Extension, TeamView } from '#api/teams.ts';
import type { Prisma, Team, TournamentRow, Transaction } from '#store/database.ts';
import { COMPETING, extensionsInRun } from '#store/entries.ts';
import { stagesForPoints } from '../contests/stages.ts';
import { isOpen } from '../contests/visibility.ts';
import { httpError } from '../http/errors.ts';
import { viewTeam } from '../teams/teams.ts';

/** Selects a stage's latest run that was not cancelled. */
export const LATEST_RUN = {
  where: { series: { status: { not: 'cancelled' } } },
  orderBy: { id: 'desc' },
  take: 1,
} as const;

const WITH_RUNS = {
  stages: {
    orderBy: { id: 'asc' },
    include: { tournaments: { ...LATEST_RUN, include: { series: { select: { startedAt: true } } } } },
  },
} as const;
type ContestWithRuns = Prisma.ContestGetPayload<{ include: typeof WITH_RUNS }>;

function readRuns(tx: Transaction, id: number): Promise<ContestWithRuns> {
  return tx.contest.findUniqueOrThrow({ where: { id }, include: WITH_RUNS });
}

/** What a deadline of the contest or of a stage is for this team. */
export function deadlineFor({ deadline: own }: Pick<Team, 'deadline'>, usual: Date | null): Date | null {
  return usual !== null && own !== null && own > usual ? own : usual;
}

/** A run keeps the deadlines that it started with. */
export function deadlineInRun(teamId: number, run: TournamentRow): Date | null {
  const own = extensionsInRun(run)[teamId];
  return own === undefined ? run.deadline : new Date(own);
}

/** Whether the other teams have less time, for the contest or for a stage. Where uploads never close, any start may come sooner. */
function isInForce({ deadline, stages }: ContestWithRuns, own: Date): boolean {
  const starts = stagesForPoints(stages).flatMap(({ startsAt, tournaments }) => [
    startsAt,
    ...tournaments.map(({ series }) => series.startedAt),
  ]);
  const cutOffs = [deadline, ...stages.map((stage) => stage.deadline), ...starts];
  return deadline === null || cutOffs.some((time) => time !== null && time < own);
}

function viewExtension(contest: ContestWithRuns, teamId: number, deadline: Date): Extension {
  const cannotWait = contest.stages.flatMap(
    ({ key, name, startsAt, fired, tournaments }): Extension['cannotWait'] => {
      // A run that is to come will replace the last one.
      if (startsAt !== null && !fired)
        return startsAt < deadline ? [{ key, name, startsAt: startsAt.toISOString() }] : [];
      const closedSooner = tournaments.some((run) =>
        [run.series.startedAt, deadlineInRun(teamId, run)].some((time) => time !== null && time < deadline),
      );
      return closedSooner ? [{ key, name, startsAt: null }] : [];
    },
  );
  return {
    deadline: deadline.toISOString(),
    isInForce: isInForce(contest, deadline),
    cannotWait,
  };
}

/** It gives nothing for a team that has none. */
export async function readExtension(
  tx: Transaction,
  { id, contestId, deadline }: Team,
  { isOrganizer }: { isOrganizer: boolean },
): Promise<Extension | undefined> {
  if (deadline === null) return undefined;
  const contest = await readRuns(tx, contestId);
  // Before the opening, only organizers know of a rehearsal.
  if (!isOrganizer && !isOpen(contest)) for (const stage of contest.stages) stage.tournaments = [];
  return viewExtension(contest, id, deadline);
}

/** For organizers: those of the teams that a new tournament takes. */
export async function listExtensions(tx: Transaction, contestId: number): Promise<Overview['extensions']> {
  const teams = await tx.team.findMany({
    where: { contestId, ...COMPETING, deadline: { not: null } },
    orderBy: { number: 'asc' },
  });
  if (teams.length === 0) return [];
  const contest = await readRuns(tx, contestId);
  return teams.map((team) => ({
    team: viewTeam(team),
    ...viewExtension(contest, team.id, team.deadline as Date),
  }));
}

/** The teams whose extension goes on, so that a stage that starts now cannot wait for them. */
export async function teamsCutShort(
  tx: Transaction,
  contestId: number,
): Promise<(TeamView & { deadline: string })[]> {
  return (await listExtensions(tx, contestId))
    .filter(({ deadline, isInForce }) => isInForce && Date.parse(deadline) > Date.now())
    .map(({ team, deadline }) => ({ ...team, deadline }));
}

/** The stages that have started, and so take nothing more from a team that was given more time. */
export function startedDespite(extension: Extension | undefined): Extension['cannotWait'] {
  return extension?.isInForce ? extension.cannotWait.filter(({ startsAt }) => startsAt === null) : [];
}

/** Of an upload that came during its team's extension, the stages that started without it. */
export async function stagesMissedBy(
  tx: Transaction,
  { id, teamId, receivedAt }: { id: number; teamId: number; receivedAt: Date },
): Promise<{ key: string; name: string }[]> {
  const team = await tx.team.findUnique({ where: { id: teamId, deadline: { gt: receivedAt } } });
  if (team === null) return [];
  const contest = await readRuns(tx, team.contestId);
  // A start that came just after the upload has waited for it.
  const tookIt = (run: TournamentRow): boolean =>
    run.lastSubmissionId >= id && receivedAt < (deadlineInRun(teamId, run) ?? (team.deadline as Date));
  const taken = contest.stages.filter(({ tournaments }) => tournaments.some(tookIt)).map(({ key }) => key);
  return startedDespite(viewExtension(contest, teamId, team.deadline as Date)).flatMap(({ key, name }) =>
    taken.includes(key) ? [] : { key, name },
  );
}

/** An organizer who gives a team no more time than the others has made a mistake. */
export async function requireLater(tx: Transaction, contestId: number, deadline: Date): Promise<void> {
  if (!isInForce(await readRuns(tx, contestId), deadline)) throw httpError(400, 'invalid-request.not-later');
}
