import type { SessionView, sessionRoutes } from '#api/teams.ts';
import { listAdjustments } from '../competitors/adjustments.ts';
import { audit } from '../http/audit.ts';
import type { Handlers } from '../http/call.ts';
import { type Caller, COOKIES, callerWithToken } from '../http/caller.ts';
import type { Platform } from '../http/platform.ts';
import { readExtension } from '../submissions/extensions.ts';
import { MEMBERS, viewStatus, viewTeam } from '../teams/teams.ts';

const COOKIE_LIFE_MS = 30 * 24 * 3600 * 1000;

export const sessionHandlers: Handlers<typeof sessionRoutes> = {
  'GET /session': (call) => viewSession(call, call.caller),

  async 'POST /session'(call) {
    const caller = await callerWithToken(call, call.body.token);
    if (caller.isOrganizer) await audit(call.db, { ...call, caller }, { contestId: null, action: 'sign-in' });
    call.response.cookie(caller.isOrganizer ? COOKIES.organizer : COOKIES.team, call.body.token, {
      httpOnly: true,
      sameSite: 'strict',
      // A browser drops a secure cookie that comes over plain HTTP.
      secure: call.request.get('Origin')?.startsWith('https:') === true,
      maxAge: COOKIE_LIFE_MS,
    });
    return viewSession(call, caller);
  },

  async 'DELETE /session'(call) {
    for (const name of Object.values(COOKIES)) call.response.clearCookie(name);
    return viewSession(call, { isOrganizer: false, team: null });
  },
};

async function viewSession(
  { db, config }: Platform,
  { isOrganizer, organizer, team, isRevoked = false }: Caller,
): Promise<SessionView> {
  const own =
    team &&
    (await db.team.findUnique({ where: { id: team.id }, include: { contest: true, members: MEMBERS } }));
  const adjustments = own ? await listAdjustments(db, own.id) : [];
  return {
    organizer: isOrganizer,
    organizerName: organizer?.name,
    team: own && {
      ...viewTeam(own),
      contest: own.contest.slug,
      ...viewStatus(own),
      // A stranger may have signed up under a name that a roster lists.
      members: own.confirmed || !own.contest.confirmsTeams ? own.members : [],
      extension: await readExtension(db, own, { isOrganizer }),
      ...(adjustments.length > 0 && { adjustments }),
    },
    isRevoked,
    now: new Date().toISOString(),
    publicUrl: config.publicUrl ?? null,
  };
}
