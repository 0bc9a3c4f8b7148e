import { z } from 'zod';
import type { TeamWithToken } from '#core/api.ts';
import { LIMITS } from '#core/limits.ts';
import type { RosterTeam } from '#core/organizer-api.ts';
import { type Team, withContestLock } from '#store/database.ts';
import { hashToken, makeToken } from '#store/tokens.ts';
import { audit, describeChanges } from '../audit/audit.ts';
import { contestIn } from '../contests/contests.ts';
import { found, HttpError } from '../http/errors.ts';
import { nameKey } from '../http/name.ts';
import { perMinute } from '../http/rate-limit.ts';
import { type Call, flagSchema, idIn, type Route, route } from '../http/route.ts';
import { readUpload } from '../http/upload.ts';
import { restartPractice } from '../practice/schedule.ts';
import { planRoster } from './roster.ts';
import { parseRoster } from './roster-file.ts';
import { createTeam, insertTeam, listTeams, newTeamSchema, requireUnique, viewTeam } from './teams.ts';

/** Short enough to type from paper. Eighty bits are still far past guessing. */
const CARD_BYTES = 10;

export const teamRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/teams',
    summary: 'The teams that have not withdrawn',
    who: 'anyone',
    handle: async (call) => ({ teams: await listTeams(call.db, (await contestIn(call)).id) }),
  }),

  route({
    method: 'post',
    path: '/contests/:slug/teams',
    summary: 'Adds a team. Anyone may while registration is open',
    who: 'anyone',
    body: newTeamSchema,
    limit: perMinute(LIMITS.signUpsPerAddressPerMinute, 'sign-ups from this address', {
      skip: (_request, response) => response.locals.caller.isOrganizer,
    }),
    async handle(call) {
      const contest = await contestIn(call);
      if (!contest.registrationOpen && !call.caller.isOrganizer) {
        throw new HttpError(
          403,
          'registration-closed',
          'Registration is closed. Ask an organizer to add your team.',
        );
      }
      const team = await createTeam(call.db, contest, call.body);
      if (call.caller.isOrganizer)
        await audit(call, { contestId: contest.id, action: 'add-team', subject: team.name });
      call.response.status(201);
      return team;
    },
  }),

  route({
    method: 'post',
    path: '/contests/:slug/teams/import',
    summary: 'Adds the teams of a CSV roster, all or none, and gives the new ones their tokens',
    who: 'organizer',
    upload: 'file',
    query: z.object({ preview: flagSchema }),
    async handle(call): Promise<{ teams: RosterTeam[] }> {
      const { id: contestId } = await contestIn(call);
      const rows = parseRoster((await readUpload(call)).bytes);
      return withContestLock(call.db, contestId, async (tx) => {
        const teams = planRoster(rows, await tx.team.findMany({ where: { contestId } }));
        if (call.query.preview) return { teams };
        const added = teams.filter(({ isNew }) => isNew);
        for (const team of added)
          Object.assign(team, await insertTeam(tx, contestId, team.name, team.number));
        await audit(
          call,
          { contestId, action: 'import-roster', subject: added.map(({ name }) => name).join(', ') },
          tx,
        );
        return { teams };
      });
    },
  }),

  route({
    method: 'post',
    path: '/contests/:slug/cards',
    summary: 'Gives each team one more token, for a printed card. Earlier ones go on working',
    who: 'organizer',
    async handle(call): Promise<{ teams: TeamWithToken[] }> {
      const { id: contestId } = await contestIn(call);
      const teams = (await listTeams(call.db, contestId)).map((team) => ({
        ...team,
        token: makeToken(CARD_BYTES),
      }));
      await audit(call, { contestId, action: 'make-cards' });
      await call.db.card.createMany({
        data: teams.map(({ id, token }) => ({ teamId: id, hash: hashToken(token) })),
      });
      return { teams };
    },
  }),

  route({
    method: 'patch',
    path: '/teams/:id',
    summary: 'Renames, renumbers, withdraws or reinstates a team. Tournaments already started keep it',
    who: 'organizer',
    body: newTeamSchema.extend({ withdrawn: z.boolean() }).partial(),
    async handle(call) {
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
        if (withdrawn !== before.withdrawn) await restartPractice(tx, { id });
        await audit(
          call,
          {
            contestId,
            action: 'change-team',
            subject: `${team.name}: ${describeChanges(before, call.body)}`,
          },
          tx,
        );
        return { id, number, name, withdrawn };
      });
    },
  }),

  route({
    method: 'post',
    path: '/teams/:id/token',
    summary: 'Gives a team a new token, and ends its old ones and its cards',
    who: 'organizer',
    async handle(call): Promise<TeamWithToken> {
      const team = await teamIn(call);
      const token = makeToken();
      await call.db.team.update({
        where: { id: team.id },
        data: { tokenHash: hashToken(token), cards: { deleteMany: {} } },
      });
      await audit(call, { contestId: team.contestId, action: 'reissue-token', subject: team.name });
      return { ...viewTeam(team), token };
    },
  }),
];

async function teamIn(call: Call): Promise<Team> {
  return found(await call.db.team.findUnique({ where: { id: idIn(call, 'team') } }), 'team');
}
