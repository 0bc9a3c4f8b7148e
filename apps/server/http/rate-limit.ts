import type { Request, RequestHandler } from 'express';
import { ipKeyGenerator, type Options, rateLimit } from 'express-rate-limit';
import { LRUCache } from 'lru-cache';
import type { Route } from '#api/common.ts';
import { LIMITS } from '#core/limits.ts';
import { hashToken } from '#store/tokens.ts';
import { type Caller, holderOf } from './caller.ts';
import { httpError } from './errors.ts';

/** It is several times what one address can add in a minute, so a flood pushes out nobody who is at work. */
const KNOWN_CREDENTIALS = 100_000;

/** Counts by address unless told otherwise. A whole room may share one, so those limits are high. */
export function perMinute(
  limit: number,
  what: NonNullable<Route['limit']> | 'address',
  options: Partial<Options> = {},
): RequestHandler {
  return rateLimit({
    limit,
    windowMs: 60_000,
    standardHeaders: true,
    legacyHeaders: false,
    // Without JOUTE_TRUST_PROXY, a proxy's headers are ignored on purpose: anyone could forge them.
    validate: { xForwardedForHeader: false, forwardedHeader: false },
    handler: (_request, _response, next) => next(httpError(429, `rate-limited.${what}`, { limit })),
    ...options,
  });
}

/**
 * The limit on all requests from one address. One visitor can use up that of a whole room, so past it each
 * team and organizer that has already been recognized has a reserve. That asks nothing of the database.
 */
export function limitAddresses(limit: number): RequestHandler {
  const callers = new LRUCache<string, string>({ max: KNOWN_CREDENTIALS });
  const links = new LRUCache<string, number>({ max: KNOWN_CREDENTIALS });
  const credentialsOf = ({ headers }: Request): string =>
    hashToken(`${headers.authorization} ${headers.cookie}`);
  const refuse: RequestHandler = (_request, _response, next) =>
    next(httpError(429, 'rate-limited.address', { limit }));
  const byCaller = perMinute(LIMITS.requestsPerTeamPerMinute, 'address', {
    keyGenerator: (request) => String(callers.get(credentialsOf(request))),
    handler: refuse,
  });
  const byAddress = perMinute(limit, 'address', {
    // A lab may share the room's address, and must not use up its limit.
    keyGenerator: (request) =>
      `${links.get(credentialsOf(request)) ?? ''} ${ipKeyGenerator(String(request.ip))}`,
    handler(request, response, next) {
      if (!callers.has(credentialsOf(request))) return refuse(request, response, next);
      response.removeHeader('Retry-After');
      return byCaller(request, response, next);
    },
  });
  return (request, response, next) => {
    response.once('close', () => {
      const caller: Caller | undefined = response.locals.caller;
      if (caller?.organizer || caller?.team) callers.set(credentialsOf(request), holderOf(caller, request));
      if (caller?.workerLinkId) links.set(credentialsOf(request), caller.workerLinkId);
    });
    return byAddress(request, response, next);
  };
}

export function makeRouteLimits(): Record<NonNullable<Route['limit']>, RequestHandler> {
  const byTeam: Partial<Options> = {
    keyGenerator: (_request, response) => String(response.locals.caller.team.id),
    skip: (_request, response) => response.locals.caller.team === null,
  };
  return {
    uploads: perMinute(LIMITS.uploadsPerTeamPerMinute, 'uploads', byTeam),
    requests: perMinute(LIMITS.requestsPerTeamPerMinute, 'requests', byTeam),
    'sign-ups': perMinute(LIMITS.signUpsPerAddressPerMinute, 'sign-ups', {
      skip: (_request, response) => response.locals.caller.isOrganizer,
    }),
  };
}
