import {
  type ErrorRequestHandler,
  json,
  type Request,
  type RequestHandler,
  type Response,
  Router,
} from 'express';
import { z } from 'zod';
import type { Route } from '#api/common.ts';
import { ROUTES, type RouteName } from '#api/routes.ts';
import { LIMITS } from '#core/limits.ts';
import { Arrival } from './arrivals.ts';
import type { Call, Handlers } from './call.ts';
import { holderOf, identify, identifyMachine, refuse, requireShownTeam } from './caller.ts';
import { httpError } from './errors.ts';
import type { Platform } from './platform.ts';
import { makeRouteLimits } from './rate-limit.ts';
import { requireRoomOnDisk } from './reserve.ts';
import { Shares } from './shares.ts';
import { requireStorable } from './storable.ts';

/** For each route: checks who is calling, applies its rate limit, validates the request, and calls its handler. */
export function mountRoutes(platform: Platform, handlers: Handlers<typeof ROUTES>): Router {
  const router = Router();
  const limits = makeRouteLimits();
  const shares = new Shares();
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    const { who, body, query, limit, isInOrder, largeBodyBytes, status = 200 } = route;
    const [method, path] = name.split(' ');
    const handle = handlers[name as RouteName] as (call: Call) => Promise<unknown>;

    const admit: RequestHandler = async (request, response, next) => {
      response.locals.arrival = isInOrder ? platform.arrivals.arrive() : new Arrival();
      const caller = await (who === 'machine' ? identifyMachine : identify)(platform, request);
      if (who === 'organizer' && !caller.isOrganizer) throw refuse(caller, 'forbidden.organizer');
      if (who === 'team' || (who === 'team or organizer' && !caller.isOrganizer)) {
        if (caller.team === null) throw refuse(caller, 'forbidden.team');
        requireShownTeam(caller, request);
        if (method !== 'GET' && caller.team.withdrawnAt) throw httpError(403, 'withdrawn');
        if (limit === 'uploads' || limit === 'requests')
          await requireRoomOnDisk(platform, caller.team, limit);
      }
      response.locals.caller = caller;
      response.locals.holder = holderOf(caller, request);
      response.set('Cache-Control', 'no-store');
      next();
    };
    const respond = async (request: Request, response: Response): Promise<void> => {
      // A route that also takes a file leaves whatever is not JSON to its handler.
      const schema = route.upload && request.body === undefined ? undefined : body;
      if (schema !== undefined && request.body === undefined) throw httpError(400, 'invalid-request.no-json');
      // To list every fault of so large a body would take gigabytes. This stops at the first.
      if (largeBodyBytes && schema !== undefined && !z.validate(schema, request.body))
        throw httpError(400, 'invalid-request.unreadable');
      const parsed = schema?.parse(request.body);
      const result = await handle({
        ...platform,
        caller: response.locals.caller,
        holder: response.locals.holder,
        params: request.params as Record<string, string>,
        body: largeBodyBytes ? parsed : requireStorable(parsed),
        query: requireStorable(query?.parse(request.query)),
        arrival: response.locals.arrival,
        request,
        response: response.status(status),
      });
      response.locals.arrival.leave();
      if (result !== undefined) response.json(result);
    };
    const answer: RequestHandler = (request, response) => {
      const { caller, holder } = response.locals;
      if (caller.isOrganizer) return respond(request, response);
      if (method === 'GET' && !route.isPrepared)
        return shares.read(holder, response, () => respond(request, response));
      if (route.upload) return shares.upload(holder, request, response, () => respond(request, response));
      return respond(request, response);
    };
    const refused: ErrorRequestHandler = (error, _request, response, next) => {
      response.locals.arrival?.leave();
      next(error);
    };
    const readBody = json({ limit: largeBodyBytes ?? LIMITS.jsonBytes });
    const first = largeBodyBytes ? [admit, readBody] : [readBody, admit];
    router[method.toLowerCase() as 'get'](path, first, limit ? limits[limit] : [], answer, refused);
  }
  return router;
}
