import { nameKey } from '#api/names.ts';
import type { teamRoutes } from '#api/teams.ts';
import { withContestLock } from '#store/database.ts';
import { hashToken, makeToken } from '#store/tokens.ts';
import { contestIn } from '../contests/contests.ts';
import { audit, describeChanges } from '../http/audit.ts';
import type { Handlers } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { erasePeople } from '../organizing/erase.ts';
import { restartPractice } from '../practice/schedule.ts';
import { importRoster } from '../roster/import.ts';
import { createTeam, listTeams, requireUnique, teamIn, viewTeam } from '../teams/teams.ts';

/** Short enough to type from paper. Eighty bits are still far past guessing. */
const CARD_BYTES = 10;

export const teamHandlers: Handlers<typeof teamRoutes> = {
  'GET /contests/:slug/teams': async (call) => ({
    teams: await listTeams(call.db, (await contestIn(call)).id),
  }),

  async 'POST /contests/:slug/teams'(call) {
    const contest = await contestIn(call);
    if (!contest.registrationOpen && !call.caller.isOrganizer) throw httpError(403, 'registration-closed');
    const team = await createTeam(call.db, contest, call.body);
    if (call.caller.isOrganizer)
      await audit(call.db, call, { contestId: contest.id, action: 'add-team', subject: team.name });
    return team;
  },

  'POST /contests/:slug/teams/import': async (call) => importRoster(call, (await contestIn(call)).id),
  'POST /contests/:slug/erase-people': async (call) => ({
    erased: await erasePeople(call, (await contestIn(call)).id),
  }),

  async 'POST /contests/:slug/cards'(call) {
    const { id: contestId } = await contestIn(call);
    const teams = (await listTeams(call.db, contestId)).map((team) => ({
      ...team,
      token: makeToken(CARD_BYTES),
    }));
    await audit(call.db, call, { contestId, action: 'make-cards' });
    await call.db.card.createMany({
      data: teams.map(({ id, token }) => ({ teamId: id, hash: hashToken(token) })),
    });
    return { teams };
  },

  async 'PATCH /teams/:id'(call) {
    const { id, contestId } = await teamIn(call);
    return withContestLock(call.db, contestId, async (tx) => {
      const team = await tx.team.findUniqueOrThrow({ where: { id } });
      const before = { name: team.name, number: team.number, withdrawn: team.withdrawnAt !== null };
      const { name, number, withdrawn } = { ...before, ...call.body };
      requireUnique(await tx.team.findMany({ where: { contestId, id: { not: id } } }), call.body);
      const withdrawnAt = withdrawn ? (team.withdrawnAt ?? new Date()) : null;
      const firstNameKey = team.firstNameKey ?? team.nameKey;
      await tx.team.update({
        where: { id },
        data: { name, nameKey: nameKey(name), firstNameKey, number, withdrawnAt },
      });
      if (withdrawn !== before.withdrawn) await restartPractice(tx, contestId, id);
      await audit(tx, call, {
        contestId,
        action: 'change-team',
        subject: `${team.name}: ${describeChanges(before, call.body)}`,
      });
      return { id, number, name, withdrawn };
    });
  },

  async 'POST /teams/:id/token'(call) {
    const team = await teamIn(call);
    const token = makeToken();
    await call.db.team.update({
      where: { id: team.id },
      data: { tokenHash: hashToken(token), cards: { deleteMany: {} } },
    });
    await audit(call.db, call, { contestId: team.contestId, action: 'reissue-token', subject: team.name });
    return { ...viewTeam(team), token };
  },
};
