import type { TeamWithToken } from '#core/api.ts';
import { LIMITS } from '#core/limits.ts';
import { hashToken, makeToken } from '../auth/tokens.ts';
import { contestIn } from '../contests/contests.ts';
import { found, HttpError } from '../http/errors.ts';
import { perMinute } from '../http/rate-limit.ts';
import { idIn, type Route, route } from '../http/route.ts';
import { createTeam, listTeams, newTeamSchema, viewTeam } from './teams.ts';

export const teamRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/teams',
    summary: 'The teams',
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
      call.response.status(201);
      return team;
    },
  }),

  route({
    method: 'post',
    path: '/teams/:id/token',
    summary: 'Gives a team a new token, and ends the old one',
    who: 'organizer',
    async handle(call): Promise<TeamWithToken> {
      const token = makeToken();
      const [team] = await call.db.team.updateManyAndReturn({
        where: { id: idIn(call, 'team') },
        data: { tokenHash: hashToken(token) },
      });
      return { ...viewTeam(found(team, 'team')), token };
    },
  }),
];
