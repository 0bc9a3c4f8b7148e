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
import { httpError } from '../http/errors.ts';

export function createTeam(
  db: Database,
  { id: contestId }: Contest,
  wanted: NewTeam,
): Promise<TeamWithToken> {
  return withContestLock(db, contestId, async (tx) => {
    const teams = await tx.team.findMany({ where: { contestId } });
    requireRoom(teams.length + 1);
    requireUnique(teams, wanted);
    return insertTeam(
      tx,
      contestId,
      wanted.name,
      wanted.number ?? freeNumber(new Set(teams.map(({ number }) => number))),
    );
  });
}

export function requireRoom(count: number): void {
  if (count > LIMITS.teamsPerContest) throw httpError(409, 'contest-full', { count: LIMITS.teamsPerContest });
}

export function requireUnique(
  others: readonly Team[],
  { name, number }: { name?: string; number?: number },
): void {
  const key = name && nameKey(name);
  if (others.some((team) => team.nameKey === key)) throw httpError(409, 'name-taken');
  if (others.some((team) => team.number === number))
    throw httpError(409, 'number-taken', { number: Number(number) });
}

export function freeNumber(taken: { has(number: number): boolean }): number {
  let number = 1;
  while (taken.has(number)) number++;
  return number;
}

export async function insertTeam(
  tx: Transaction,
  contestId: number,
  name: string,
  number: number,
): Promise<TeamWithToken> {
  const token = makeToken();
  const team = await tx.team.create({
    data: { contestId, number, name, nameKey: nameKey(name), tokenHash: hashToken(token) },
  });
  return { ...viewTeam(team), token };
}

/** Lists the teams that have not withdrawn. */
export async function listTeams(db: Database, contestId: number): Promise<TeamView[]> {
  return (
    await db.team.findMany({ where: { contestId, withdrawnAt: null }, orderBy: { number: 'asc' } })
  ).map(viewTeam);
}

export function viewTeam({ id, number, name }: TeamView): TeamView {
  return { id, number, name };
}
