import { parseCookie } from 'cookie';
import type { Request } from 'express';
import { type MessageKey, message } from '#api/messages/message.ts';
import type { Team } from '#store/database.ts';
import { hashToken, shortNameOf } from '#store/tokens.ts';
import { type HttpError, httpError } from './errors.ts';
import type { Platform } from './platform.ts';

interface Organizer {
  /** Only a co-organizer has one. */
  readonly name?: string;
  /** A short name for their link in the audit log. Nobody can sign in with it. */
  readonly link: string;
}

/** A browser can be both, so that a teacher can try the site as a team. */
export interface Caller {
  readonly isOrganizer: boolean;
  readonly organizer?: Organizer;
  readonly team: Team | null;
  /** Its cookie holds a token that no longer works. */
  readonly isRevoked?: boolean;
  /** Only a joined machine has one. */
  readonly workerLinkId?: number;
}

export const COOKIES = { organizer: 'joute_organizer', team: 'joute_team' } as const;

/** Another site can make a browser send our cookies, but not a header of its choosing. */
const SITE_HEADER = 'X-Joute-Site';

function bearerOf(request: Request): string | undefined {
  return /^Bearer\s+(.*)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export async function identifyMachine({ lab }: Platform, request: Request): Promise<Caller> {
  const workerLinkId = await lab.findLink(bearerOf(request) ?? '');
  if (workerLinkId === undefined) throw httpError(401, 'unauthorized.worker-link');
  return { isOrganizer: false, team: null, workerLinkId };
}

export async function identify(platform: Platform, request: Request): Promise<Caller> {
  const bearer = bearerOf(request);
  if (bearer !== undefined) return callerWithToken(platform, bearer);

  const cookies = parseCookie(request.headers.cookie ?? '');
  const [organizerToken, teamToken] = [cookies[COOKIES.organizer], cookies[COOKIES.team]];
  if (organizerToken === undefined && teamToken === undefined) return { isOrganizer: false, team: null };
  if (!['GET', 'HEAD'].includes(request.method) && request.get(SITE_HEADER) === undefined) {
    throw httpError(403, 'cross-site');
  }
  // A stale cookie is no error: the public pages must still open.
  const organizer = organizerToken === undefined ? undefined : await organizerOf(platform, organizerToken);
  const isOrganizer = organizer !== undefined;
  const team = teamToken === undefined ? null : await teamOf(platform, teamToken);
  return {
    isOrganizer,
    organizer,
    team,
    isRevoked: teamToken === undefined ? !isOrganizer : team === null,
  };
}

/** Tabs share one cookie. A page names the team that it shows, so that it cannot act as another. */
export function requireShownTeam({ team }: Caller, request: Request): void {
  const shown = request.get('X-Joute-Team');
  if (shown !== undefined && shown !== String(team?.id)) throw httpError(409, 'other-team');
}

/** Whose a request is. A room may share an address, so those who are signed in count apart from it. */
export function holderOf({ organizer, team, workerLinkId }: Caller, request: Request): string {
  if (workerLinkId !== undefined) return `worker link ${workerLinkId}`;
  if (organizer !== undefined) return `organizer ${organizer.link}`;
  return team === null ? `address ${request.ip}` : `team ${team.id}`;
}

export async function callerWithToken(platform: Platform, token: string): Promise<Caller> {
  const team = await teamOf(platform, token);
  const organizer = team === null ? await organizerOf(platform, token) : undefined;
  if (team !== null || organizer !== undefined) return { isOrganizer: team === null, organizer, team };
  throw httpError(401, 'unauthorized.token');
}

export function refuse(
  { isOrganizer, team }: Caller,
  key: Extract<MessageKey, `forbidden.${string}`>,
): HttpError {
  return isOrganizer || team !== null
    ? httpError(403, key)
    : httpError(401, 'unauthorized', { refusal: [message(key)] });
}

function teamOf({ db }: Platform, token: string): Promise<Team | null> {
  const hash = hashToken(token);
  return db.team.findFirst({ where: { OR: [{ tokenHash: hash }, { cards: { some: { hash } } }] } });
}

async function organizerOf(
  { db, config: { adminToken } }: Platform,
  token: string,
): Promise<Organizer | undefined> {
  // Only hashes are compared, so the time that this takes gives nothing of the token away.
  const hash = hashToken(token);
  const link = shortNameOf(hash);
  if (adminToken !== undefined && hash === hashToken(adminToken)) return { link };
  const row = await db.organizerToken.findUnique({ where: { hash } });
  // The operator's own token replaces the links that the server printed, but not the co-organizers'.
  if (row === null || (adminToken !== undefined && row.name === null)) return undefined;
  return { link, name: row.name ?? undefined };
}
