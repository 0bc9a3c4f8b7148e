import { nameKey } from '#api/names.ts';
import type { NewTeam, TeamView, TeamWithToken } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import {
  type Contest,
  type Database,
  type Team,
  type Transaction,
  withContestLock,
} from '#store/database.ts';
import { hashToken, makeToken } from '#store/tokens.ts';
import { type Call, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { ByName } from './names.ts';

/** What to read of a team's members to show them. */
export const MEMBERS = { select: { name: true, email: true }, orderBy: { id: 'asc' } } as const;

export function createTeam(
  db: Database,
  { id: contestId }: Contest,
  wanted: NewTeam,
): Promise<TeamWithToken> {
  return withContestLock(db, contestId, async (tx) => {
    const teams = await tx.team.findMany({ where: { contestId } });
    requireRoom(teams.filter(({ isReference }) => !isReference).length + 1);
    requireUnique(teams, wanted);
    const { name, number = freeNumber(new Set(teams.map((team) => team.number))) } = wanted;
    return insertTeam(tx, { contestId, name, number });
  });
}

export function requireRoom(count: number): void {
  if (count > LIMITS.teamsPerContest) throw httpError(409, 'contest-full', { count: LIMITS.teamsPerContest });
}

export function requireUnique(
  others: readonly Team[],
  { name, number }: { name?: string; number?: number },
): void {
  if (name !== undefined && findByName(others, name) !== undefined) throw httpError(409, 'name-taken');
  if (others.some((team) => team.number === number))
    throw httpError(409, 'number-taken', { number: Number(number) });
}

export function findByName(teams: readonly Team[], name: string): Team | undefined {
  const byName = new ByName<Team>();
  for (const team of teams) byName.set(team.name, team);
  return byName.get(name);
}

export function freeNumber(taken: { has(number: number): boolean }, lowest = 1): number {
  let number = lowest;
  while (taken.has(number)) number++;
  return number;
}

export async function insertTeam(
  tx: Transaction,
  wanted: Pick<Team, 'contestId' | 'name' | 'number'> & { isReference?: true },
): Promise<TeamWithToken> {
  const token = makeToken();
  const team = await tx.team.create({
    data: { ...wanted, nameKey: nameKey(wanted.name), tokenHash: hashToken(token) },
  });
  return { ...viewTeam(team), token };
}

export async function teamIn(call: Call): Promise<Team> {
  return found(
    await call.db.team.findUnique({ where: { id: idIn(call), isReference: false } }),
    'not-found.team',
  );
}

/** Lists the teams that have not withdrawn. */
export async function listTeams(db: Database, contestId: number): Promise<TeamView[]> {
  return (
    await db.team.findMany({
      where: { contestId, withdrawnAt: null, isReference: false },
      orderBy: { number: 'asc' },
    })
  ).map(viewTeam);
}

export function viewTeam({ id, number, name }: TeamView): TeamView {
  return { id, number, name };
}
