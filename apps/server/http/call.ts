import type { Request, Response } from 'express';
import type { Answer, FormOf, Parsed, RouteName } from '#api/routes.ts';
import type { Arrival } from './arrivals.ts';
import type { Caller } from './caller.ts';
import type { Platform } from './platform.ts';

/** One request, with the server's parts beside it. */
export interface Call<Body = unknown, Query = unknown> extends Platform {
  readonly caller: Caller;
  /** Whose share of the server's streams and memory it uses. */
  readonly holder: string;
  readonly params: Record<string, string>;
  readonly body: Body;
  readonly query: Query;
  /** When the request reached the server. Only a route that `isInOrder` holds a place by it. */
  readonly arrival: Arrival;
  readonly request: Request;
  readonly response: Response;
}

/** A request that came as a form has no `body`. */
export type CallTo<Name extends RouteName> = Call<
  Parsed<Name, 'body'> | ([FormOf<Name>] extends [never] ? never : undefined),
  Parsed<Name, 'query'>
>;

/** A handler for each route of a table in packages/api. One whose answer is not JSON sends it by itself. */
export type Handlers<Table> = {
  [Name in keyof Table & RouteName]: (
    call: CallTo<Name>,
  ) => Promise<Answer<Name> | (Table[Name] extends { download: string } ? undefined : never)>;
};

/** The row id in a path. Text that cannot be an id gives 0, which no row has. */
export function idIn({ params }: Call): number {
  return /^[1-9]\d{0,8}$/.test(params.id) ? Number(params.id) : 0;
}

/** The friendly's key in a path. Text that cannot be a key gives an empty one, which no friendly has. */
export function keyIn({ params }: Call): string {
  return /^\w+$/.test(params.key) ? params.key : '';
}
