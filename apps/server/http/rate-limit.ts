import type { RequestHandler } from 'express';
import { type Options, rateLimit } from 'express-rate-limit';
import { HttpError } from './errors.ts';

/** Counts by address unless told otherwise. A whole room may share one, so those limits are high. */
export function perMinute(limit: number, what: string, options: Partial<Options> = {}): RequestHandler {
  const message = `Too many ${what}: the limit is ${limit} a minute. Wait a moment and try again.`;
  return rateLimit({
    limit,
    windowMs: 60_000,
    standardHeaders: true,
    legacyHeaders: false,
    // A proxy's headers are ignored on purpose: anyone could forge them.
    validate: { xForwardedForHeader: false, forwardedHeader: false },
    handler: (_request, _response, next) => next(new HttpError(429, 'rate-limited', message)),
    ...options,
  });
}

/** For a route that only teams reach. */
export function perTeam(limit: number, what: string): RequestHandler {
  return perMinute(limit, what, {
    keyGenerator: (_request, response) => String(response.locals.caller.team.id),
  });
}
