// Anyone can sign up, and extra teams that lose on purpose would change the others' points.
// So a stage that changes the points takes only the teams that an organizer knows.
import type { TeamView } from '#api/teams.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import type { Prisma, Stage, Transaction } from '#store/database.ts';
import type { Entry } from '#store/entries.ts';
import { stagesForPoints } from '../contests/stages.ts';
import { httpError } from '../http/errors.ts';
import { UNCONFIRMED, viewTeam } from '../teams/teams.ts';
import { listTournaments, type Tournament } from './tournaments.ts';

async function findUnconfirmed(tx: Transaction, which: Prisma.TeamWhereInput): Promise<TeamView[]> {
  const teams = await tx.team.findMany({ where: { ...which, ...UNCONFIRMED }, orderBy: { number: 'asc' } });
  return teams.map(viewTeam);
}

export function unconfirmedAmong(tx: Transaction, entries: readonly Entry[]): Promise<TeamView[]> {
  return findUnconfirmed(tx, { id: { in: entries.map(({ teamId }) => teamId) } });
}

/** The names of the teams that must be confirmed or withdrawn before this tournament can begin. */
export async function teamsToConfirm(
  tx: Transaction,
  { contestId, stageId }: Tournament,
  entries: readonly Entry[],
): Promise<string[]> {
  const stages = stagesForPoints(await tx.stage.findMany({ where: { contestId } }));
  if (!stages.some(({ id }) => id === stageId)) return [];
  return (await unconfirmedAmong(tx, entries)).map(({ name }) => name);
}

/** Refuses a change of stages after which a run that had unconfirmed teams would change the points. */
export async function requireConfirmedRuns(
  tx: Transaction,
  contestId: number,
  before: readonly Stage[],
  after: readonly Stage[],
): Promise<void> {
  const counted = new Set(stagesForPoints(before).map(({ id }) => id));
  const tournaments = await listTournaments(tx, { contestId });
  for (const { id, name } of stagesForPoints(after).filter((stage) => !counted.has(stage.id))) {
    const runs = tournaments.filter(({ stageId }) => stageId === id);
    const latest = runs.find(({ status }) => status === 'finished');
    const deciding = new Set(runs.filter((run) => run === latest || ACTIVE_STATUSES.includes(run.status)));
    // The runs that their teams came from count too, even if they have since been replaced.
    for (const { qualification } of deciding)
      for (const source of tournaments) if (source.id === qualification?.tournament) deciding.add(source);
    const seriesIds = [...deciding].map(({ seriesId }) => seriesId);
    const teams = await findUnconfirmed(tx, {
      disqualified: null,
      participants: { some: { seriesId: { in: seriesIds } } },
    });
    if (teams.length > 0)
      throw httpError(409, 'unconfirmed-teams.played', { name, teams: teams.map((team) => team.name) });
  }
}
