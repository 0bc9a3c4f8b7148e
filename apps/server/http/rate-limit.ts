import type { RequestHandler } from 'express';
import { type Options, rateLimit } from 'express-rate-limit';
import type { Route } from '#api/common.ts';
import { LIMITS } from '#core/limits.ts';
import { httpError } from './errors.ts';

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
    // A proxy's headers are ignored on purpose: anyone could forge them.
    validate: { xForwardedForHeader: false, forwardedHeader: false },
    handler: (_request, _response, next) => next(httpError(429, `rate-limited.${what}`, { limit })),
    ...options,
  });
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
