import type { teamRoutes } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { hashToken, makeToken } from '#store/tokens.ts';
import { addAdjustment, listAdjustments, removeAdjustment } from '../competitors/adjustments.ts';
import { changeTeam, confirmTeams, deleteTeams } from '../competitors/teams.ts';
import { contestIn, wholeContestIn } from '../contests/contests.ts';
import { erasePeople, forgetStudents } from '../erasure/erase.ts';
import { answerGradebook } from '../gradebook/gradebook.ts';
import { audit } from '../http/audit.ts';
import type { Call, Handlers } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { importRoster } from '../roster/import.ts';
import { readExtension } from '../submissions/extensions.ts';
import { createTeam, listTeams, teamIn, viewStatus, viewTeam } from '../teams/teams.ts';

/** Short enough to type from paper. Eighty bits are still far past guessing. */
const CARD_BYTES = 10;

async function remove(call: Call, contestId: number, ids: readonly number[]): Promise<number> {
  const deleted = await deleteTeams(call, contestId, ids);
  await forgetStudents(call, contestId, deleted);
  return deleted.length;
}

export const teamHandlers: Handlers<typeof teamRoutes> = {
  'GET /contests/:slug/teams': async (call) => ({
    teams: await listTeams(call.db, (await contestIn(call)).id, call.caller),
  }),

  async 'POST /contests/:slug/teams'(call) {
    const contest = await contestIn(call);
    if (!contest.registrationOpen && !call.caller.isOrganizer) throw httpError(403, 'registration-closed');
    return createTeam(call.db, contest, { ...call.body, confirmed: call.caller.isOrganizer }, call);
  },

  'POST /contests/:slug/teams/import': async (call) => importRoster(call, (await contestIn(call)).id),
  'POST /contests/:slug/gradebook': async (call) => answerGradebook(call, await wholeContestIn(call)),
  'POST /contests/:slug/erase-people': async (call) => ({
    erased: await erasePeople(call, (await contestIn(call)).id),
  }),

  async 'POST /contests/:slug/cards'(call) {
    const { id: contestId } = await contestIn(call);
    const cards = await call.db.card.groupBy({
      by: ['teamId'],
      where: { team: { contestId, withdrawnAt: null } },
      _count: true,
    });
    if (cards.some(({ _count }) => _count >= LIMITS.cardsPerTeam))
      throw httpError(409, 'too-many-cards', { count: LIMITS.cardsPerTeam });
    const teams = (await listTeams(call.db, contestId, call.caller)).map((team) => ({
      ...team,
      token: makeToken(CARD_BYTES),
    }));
    await call.db.$transaction(async (tx) => {
      await tx.card.createMany({
        data: teams.map(({ id, token }) => ({ teamId: id, hash: hashToken(token) })),
      });
      await audit(tx, call, { contestId, action: 'make-cards' });
    });
    return { teams };
  },

  async 'POST /contests/:slug/teams/confirm'(call) {
    const counts = await confirmTeams(call, (await contestIn(call)).id);
    call.dispatcher.wake();
    return counts;
  },

  'POST /contests/:slug/teams/delete': async (call) => ({
    deleted: await remove(call, (await contestIn(call)).id, call.body.teams),
  }),

  async 'PATCH /teams/:id'(call) {
    const team = await changeTeam(call, await teamIn(call));
    return {
      ...viewTeam(team),
      ...viewStatus(team),
      extension: await readExtension(call.db, team, call.caller),
    };
  },

  'GET /teams/:id/adjustments': async (call) => ({
    adjustments: await listAdjustments(call.db, (await teamIn(call)).id),
  }),
  'POST /teams/:id/adjustments': async (call) => addAdjustment(call, await teamIn(call)),
  'DELETE /adjustments/:id': removeAdjustment,

  async 'DELETE /teams/:id'(call) {
    const { id, contestId } = await teamIn(call);
    await remove(call, contestId, [id]);
    return { id };
  },

  async 'POST /teams/:id/token'(call) {
    const team = await teamIn(call);
    const token = makeToken();
    await call.db.$transaction(async (tx) => {
      await tx.team.update({
        where: { id: team.id },
        data: { tokenHash: hashToken(token), cards: { deleteMany: {} } },
      });
      await audit(tx, call, { contestId: team.contestId, action: 'reissue-token', subject: team.name });
    });
    return { ...viewTeam(team), token };
  },
};
