import { z } from 'zod';
import type { TeamView, TeamWithToken } from '#core/api.ts';
import { LIMITS } from '#core/limits.ts';
import { type Contest, type Database, withContestLock } from '#store/database.ts';
import { hashToken, makeToken } from '../auth/tokens.ts';
import { HttpError } from '../http/errors.ts';
import { nameKey, nameSchema } from '../http/name.ts';

export const newTeamSchema = z.strictObject({
  name: nameSchema,
  number: z.int().min(0).max(9999).optional(),
});

export function createTeam(
  db: Database,
  { id: contestId }: Contest,
  { name, number: wanted }: z.infer<typeof newTeamSchema>,
): Promise<TeamWithToken> {
  return withContestLock(db, contestId, async (tx) => {
    const teams = await tx.team.findMany({ where: { contestId }, select: { number: true, nameKey: true } });
    const key = nameKey(name);
    const numbers = new Set(teams.map((team) => team.number));
    if (teams.length >= LIMITS.teamsPerContest) {
      throw new HttpError(409, 'contest-full', `A contest has at most ${LIMITS.teamsPerContest} teams.`);
    }
    if (teams.some((team) => team.nameKey === key)) {
      throw new HttpError(
        409,
        'name-taken',
        'Another team has that name. If it is yours, sign in with your link.',
      );
    }
    if (wanted !== undefined && numbers.has(wanted)) {
      throw new HttpError(409, 'number-taken', `Another team has the number ${wanted}.`);
    }
    let number = wanted ?? 1;
    while (numbers.has(number)) number++;

    const token = makeToken();
    const team = await tx.team.create({
      data: { contestId, number, name, nameKey: key, tokenHash: hashToken(token) },
    });
    return { ...viewTeam(team), token };
  });
}

export async function listTeams(db: Database, contestId: number): Promise<TeamView[]> {
  return (await db.team.findMany({ where: { contestId }, orderBy: { number: 'asc' } })).map(viewTeam);
}

export function viewTeam({ id, number, name }: TeamView): TeamView {
  return { id, number, name };
}
