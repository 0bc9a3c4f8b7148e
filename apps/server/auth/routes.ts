import { z } from 'zod';
import type { SessionView } from '#core/api.ts';
import { audit } from '../audit/audit.ts';
import { type Route, route } from '../http/route.ts';
import type { Platform } from '../platform.ts';
import { viewTeam } from '../teams/teams.ts';
import { type Caller, COOKIES, holderOf } from './caller.ts';

const COOKIE_LIFE_MS = 30 * 24 * 3600 * 1000;

export const sessionRoutes: Route[] = [
  route({
    method: 'get',
    path: '/session',
    summary: 'Who is signed in',
    who: 'anyone',
    handle: (call) => viewSession(call, call.caller),
  }),

  route({
    method: 'post',
    path: '/session',
    summary: 'Signs in with a token, by setting a cookie',
    who: 'anyone',
    body: z.strictObject({ token: z.string() }),
    async handle(call) {
      const holder = await holderOf(call, call.body.token);
      if (holder.isOrganizer)
        await audit({ ...call, caller: holder }, { contestId: null, action: 'sign-in' });
      call.response.cookie(holder.isOrganizer ? COOKIES.organizer : COOKIES.team, call.body.token, {
        httpOnly: true,
        sameSite: 'strict',
        // A browser drops a secure cookie that comes over plain HTTP.
        secure: call.request.get('Origin')?.startsWith('https:') === true,
        maxAge: COOKIE_LIFE_MS,
      });
      return viewSession(call, holder);
    },
  }),

  route({
    method: 'delete',
    path: '/session',
    summary: 'Signs out',
    who: 'anyone',
    async handle(call) {
      for (const name of Object.values(COOKIES)) call.response.clearCookie(name);
      return viewSession(call, { isOrganizer: false, team: null });
    },
  }),
];

async function viewSession(
  { db, config }: Platform,
  { isOrganizer, team, isRevoked = false }: Caller,
): Promise<SessionView> {
  const contest = team && (await db.contest.findUniqueOrThrow({ where: { id: team.contestId } }));
  return {
    organizer: isOrganizer,
    team: team &&
      contest && { ...viewTeam(team), contest: contest.slug, withdrawn: team.withdrawnAt !== null },
    isRevoked,
    now: new Date().toISOString(),
    publicUrl: config.publicUrl ?? null,
  };
}
