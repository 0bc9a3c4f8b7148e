// Points that an organizer adds to a team's total, or takes from it.
import type { Adjustment, NewAdjustment } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { type Team, type Transaction, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import { type Call, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { teamsWithIds } from '../teams/teams.ts';

function viewAdjustment({ id, points, reason, at }: Omit<Adjustment, 'at'> & { at: Date }): Adjustment {
  return { id, points, reason, at: at.toISOString() };
}

function describe({ name }: Team, { points, reason }: NewAdjustment): string {
  return `${name}: ${points > 0 ? '+' : ''}${points}, ${reason}`;
}

export async function listAdjustments(tx: Transaction, teamId: number): Promise<Adjustment[]> {
  return (await tx.adjustment.findMany({ where: { teamId }, orderBy: { id: 'asc' } })).map(viewAdjustment);
}

export function addAdjustment(
  call: Call<NewAdjustment>,
  { id: teamId, contestId }: Team,
): Promise<Adjustment> {
  return withContestLock(call.db, contestId, async (tx) => {
    const [team] = await teamsWithIds(tx, contestId, [teamId]);
    if ((await tx.adjustment.count({ where: { teamId } })) >= LIMITS.adjustmentsPerTeam)
      throw httpError(409, 'too-many-adjustments', { count: LIMITS.adjustmentsPerTeam });
    const adjustment = await tx.adjustment.create({ data: { teamId, ...call.body } });
    await audit(tx, call, { contestId, action: 'adjust', subject: describe(team, adjustment) });
    return viewAdjustment(adjustment);
  });
}

export async function removeAdjustment(call: Call): Promise<{ id: number }> {
  const id = idIn(call);
  const read = async (tx: Transaction): Promise<NewAdjustment & { team: Team }> =>
    found(await tx.adjustment.findUnique({ where: { id }, include: { team: true } }), 'not-found.adjustment');
  const { contestId } = (await read(call.db)).team;
  return withContestLock(call.db, contestId, async (tx) => {
    // Another organizer may have removed it meanwhile.
    const { team, ...adjustment } = await read(tx);
    await tx.adjustment.delete({ where: { id } });
    await audit(tx, call, { contestId, action: 'remove-adjustment', subject: describe(team, adjustment) });
    return { id };
  });
}
