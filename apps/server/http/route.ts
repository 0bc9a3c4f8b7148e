import { type ErrorRequestHandler, type Request, type RequestHandler, type Response, Router } from 'express';
import { type ZodType, z } from 'zod';
import { type Caller, identify, refuse, requireShownTeam } from '../auth/caller.ts';
import type { Platform } from '../platform.ts';
import { Arrival } from '../submissions/arrivals.ts';
import { HttpError, notFound } from './errors.ts';

export interface Call<Body = unknown, Query = unknown> extends Platform {
  readonly caller: Caller;
  readonly params: Record<string, string>;
  readonly body: Body;
  readonly query: Query;
  /** When the request reached the server. Only a route that `isInOrder` holds a place by it. */
  readonly arrival: Arrival;
  readonly request: Request;
  readonly response: Response;
}

export interface Route<Body = unknown, Query = unknown> {
  readonly method: 'get' | 'post' | 'patch' | 'delete';
  readonly path: string;
  /** One line, for the OpenAPI document. */
  readonly summary: string;
  /** Who gets as far as `handle`, which may narrow it further. */
  readonly who: 'anyone' | 'team' | 'organizer';
  readonly body?: ZodType<Body>;
  readonly query?: ZodType<Query>;
  /** The body is multipart, with one `file` or many `files`. */
  readonly upload?: 'file' | 'files';
  /** It takes its turn by `arrivals.inTurn`, and holds its place from before the caller is known. */
  readonly isInOrder?: true;
  /** Runs once the caller is known, as `response.locals.caller`. */
  readonly limit?: RequestHandler;
  /** Its result is sent as JSON, unless it has answered by itself. */
  handle(call: Call<Body, Query>): Promise<object | undefined>;
}

/** Only here so that `handle` learns the types of `body` and `query`. */
export function route<Body, Query>(definition: Route<Body, Query>): Route {
  return definition;
}

export function mountRoutes(platform: Platform, routes: readonly Route[]): Router {
  const router = Router();
  for (const { method, path, who, body, query, limit, isInOrder, handle } of routes) {
    const admit: RequestHandler = async (request, response, next) => {
      response.locals.arrival = isInOrder ? platform.arrivals.arrive() : new Arrival();
      const caller = await identify(platform, request);
      if (who === 'organizer' && !caller.isOrganizer) throw refuse(caller, 'Only organizers can do this.');
      if (who === 'team' && caller.team === null) throw refuse(caller, 'Only a team can do this.');
      if (who === 'team') requireShownTeam(caller, request);
      if (who === 'team' && method !== 'get' && caller.team?.withdrawnAt) {
        throw new HttpError(
          403,
          'withdrawn',
          'Your team has been withdrawn from the contest. Ask an organizer.',
        );
      }
      response.locals.caller = caller;
      response.set('Cache-Control', 'no-store');
      next();
    };
    const answer: RequestHandler = async (request, response) => {
      if (body !== undefined && request.body === undefined) {
        throw new HttpError(400, 'invalid-request', 'Send a JSON body, with Content-Type: application/json.');
      }
      const result = await handle({
        ...platform,
        caller: response.locals.caller,
        params: request.params as Record<string, string>,
        body: body?.parse(request.body),
        query: query?.parse(request.query),
        arrival: response.locals.arrival,
        request,
        response,
      });
      response.locals.arrival.leave();
      if (result !== undefined) response.json(result);
    };
    const refused: ErrorRequestHandler = (error, _request, response, next) => {
      response.locals.arrival.leave();
      next(error);
    };
    router[method](path, admit, limit ?? [], answer, refused);
  }
  return router;
}

export const idSchema = z.int32().min(1);
export const cursorSchema = z
  .string()
  .regex(/^\d{0,9}$/, 'The cursor must be an earlier nextCursor.')
  .default('');
export const languageSchema = z.enum(['en', 'fr']).default('en');

/** As in `?preview=1`. Anything unclear is refused, since a preview taken for the real thing would do harm. */
export const flagSchema = z.stringbool({ truthy: ['1', 'true', ''], falsy: ['0', 'false'] }).default(false);

/** The row id in a path. What cannot be an id names nothing. */
export function idIn({ params }: Call, what: string): number {
  if (!/^[1-9]\d{0,8}$/.test(params.id)) throw notFound(what);
  return Number(params.id);
}
