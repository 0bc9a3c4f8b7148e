import { nameKey } from '#api/names.ts';
import {
  HIGHEST_NUMBER,
  type Member,
  type NewTeam,
  type TeamStatus,
  type TeamView,
  type TeamWithToken,
} from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import {
  type Contest,
  type Database,
  type Prisma,
  type Team,
  type Transaction,
  withContestLock,
} from '#store/database.ts';
import { hashToken, makeToken } from '#store/tokens.ts';
import { audit } from '../http/audit.ts';
import { type Call, idIn } from '../http/call.ts';
import type { Caller } from '../http/caller.ts';
import { found, httpError } from '../http/errors.ts';
import { ByName } from './names.ts';

/** What to read of a team's members to show them. */
export const MEMBERS = { select: { name: true, email: true, ids: true }, orderBy: { id: 'asc' } } as const;

export type TeamWithMembers = Team & { readonly members: readonly Member[] };

/** Selects the teams that signed themselves up, and that must be confirmed before they play for points. */
export const UNCONFIRMED = { confirmed: false, contest: { confirmsTeams: true } } as const;

/** Selects the teams that a public page may name. Anyone can sign up, under any name. */
export const PUBLIC = {
  isReference: false,
  OR: [{ NOT: UNCONFIRMED }, { submissions: { some: { status: 'accepted' } } }],
} satisfies Prisma.TeamWhereInput;

/** `call` is of whoever gets the team's link. The demo's teams give theirs to nobody. */
export function createTeam(
  db: Database,
  { id: contestId }: Contest,
  { confirmed, ...wanted }: NewTeam & Pick<Team, 'confirmed'>,
  call?: Call,
): Promise<TeamWithToken> {
  return withContestLock(db, contestId, async (tx) => {
    const teams = await tx.team.findMany({ where: { contestId } });
    requireRoom(teams, 1);
    requireUnique(teams, wanted);
    const { name, number = freeNumber(new Set(teams.map((team) => team.number))) } = wanted;
    if (call?.caller.isOrganizer) await audit(tx, call, { contestId, action: 'add-team', subject: name });
    // A student's address is not kept, nor a name that may be theirs.
    else if (call) await audit(tx, 'team', { contestId, action: 'sign-up', subject: `#${number}` });
    return (await insertTeams(tx, contestId, [{ name, number, confirmed }]))[0];
  });
}

/** A withdrawn team gives its place back. It keeps its number, and those can run out too. */
export function requireRoom(existing: readonly Team[], added: number): void {
  const teams = existing.filter(({ isReference }) => !isReference);
  if (teams.filter(({ withdrawnAt }) => withdrawnAt === null).length + added > LIMITS.teamsPerContest)
    throw httpError(409, 'contest-full', { count: LIMITS.teamsPerContest });
  if (teams.length + added > HIGHEST_NUMBER) throw httpError(409, 'contest-full.numbers');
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

type WantedTeam = Pick<Team, 'name' | 'number'> & { isReference?: true; confirmed?: boolean };

/** It is one statement, since a roster may bring hundreds. They are given in the same order. */
export async function insertTeams(
  tx: Transaction,
  contestId: number,
  wanted: readonly WantedTeam[],
): Promise<TeamWithToken[]> {
  const tokens = wanted.map(() => makeToken());
  const teams = await tx.team.createManyAndReturn({
    data: wanted.map((team, index) => ({
      ...team,
      contestId,
      nameKey: nameKey(team.name),
      tokenHash: hashToken(tokens[index]),
    })),
  });
  return teams.map((team, index) => ({ ...viewTeam(team), token: tokens[index] }));
}

export async function teamIn(call: Call): Promise<Team> {
  return found(
    await call.db.team.findUnique({ where: { id: idIn(call), isReference: false } }),
    'not-found.team',
  );
}

/** The teams of this contest with these ids, by number. Throws if there is another id. */
export async function teamsWithIds(
  tx: Transaction,
  contestId: number,
  ids: readonly number[],
): Promise<Team[]> {
  const teams = await tx.team.findMany({
    where: { contestId, isReference: false, id: { in: [...ids] } },
    orderBy: { number: 'asc' },
  });
  if (teams.length < new Set(ids).size) throw httpError(404, 'not-found.team');
  return teams;
}

/** The ids of the teams that have been entered in a tournament, even in one that was cancelled. */
export async function teamsThatPlayed(tx: Transaction, contestId: number): Promise<Set<number | null>> {
  const entries = await tx.participant.groupBy({
    by: ['teamId'],
    where: { series: { contestId, kind: 'tournament' } },
  });
  return new Set(entries.map(({ teamId }) => teamId));
}

/** Lists the teams that have not withdrawn. */
export async function listTeams(
  db: Database,
  contestId: number,
  { isOrganizer }: Pick<Caller, 'isOrganizer'>,
): Promise<TeamView[]> {
  return (
    await db.team.findMany({
      where: { contestId, withdrawnAt: null, ...(isOrganizer ? { isReference: false } : PUBLIC) },
      orderBy: { number: 'asc' },
    })
  ).map(viewTeam);
}

export function viewStatus({ withdrawnAt, confirmed, disqualified, deadline }: Team): TeamStatus {
  return {
    withdrawn: withdrawnAt !== null,
    confirmed,
    disqualified,
    deadline: deadline?.toISOString() ?? null,
  };
}

export function viewTeam({ id, number, name }: TeamView): TeamView {
  return { id, number, name };
}
