import type { z } from 'zod';
import { contestRoutes } from './contests.ts';
import { exerciseRoutes } from './exercises.ts';
import { gameRoutes } from './games.ts';
import { liveRoutes } from './live.ts';
import { machineRoutes } from './machines.ts';
import { friendlyRoutes, matchRoutes } from './matches.ts';
import { organizerRoutes } from './organizers.ts';
import { organizingRoutes } from './organizing.ts';
import { practiceRoutes } from './practice.ts';
import { progressRoutes } from './progress.ts';
import { referenceRoutes } from './references.ts';
import { reportRoutes } from './reports.ts';
import { stageRoutes } from './stages.ts';
import { submissionRoutes } from './submissions.ts';
import { sessionRoutes, teamRoutes } from './teams.ts';
import { tournamentRoutes } from './tournaments.ts';
import { workerLinkRoutes } from './worker-links.ts';

/** The whole API. The server's handlers, the OpenAPI document and the client all take their shape from it. */
export const ROUTES = {
  ...sessionRoutes,
  ...gameRoutes,
  ...contestRoutes,
  ...stageRoutes,
  ...teamRoutes,
  ...submissionRoutes,
  ...tournamentRoutes,
  ...matchRoutes,
  ...friendlyRoutes,
  ...practiceRoutes,
  ...reportRoutes,
  ...progressRoutes,
  ...exerciseRoutes,
  ...liveRoutes,
  ...referenceRoutes,
  ...organizingRoutes,
  ...organizerRoutes,
  ...workerLinkRoutes,
  ...machineRoutes,
};

export type RouteName = keyof typeof ROUTES;

/** A part of a request as it is sent, or `never` if the route has no such part. */
export type Sent<Name extends RouteName, Part extends 'query' | 'body'> =
  (typeof ROUTES)[Name] extends Record<Part, infer Schema> ? z.input<Schema> : never;

/** The form that a route takes in place of a JSON body, or `never`. */
export type FormOf<Name extends RouteName> = (typeof ROUTES)[Name] extends { upload: string }
  ? FormData
  : never;

/** A part of a request once it is validated, or a JSON answer. */
export type Parsed<Name extends RouteName, Part extends 'query' | 'body' | 'answer'> =
  (typeof ROUTES)[Name] extends Record<Part, z.ZodType<infer Value>> ? Value : undefined;

export type Answer<Name extends RouteName> = Parsed<Name, 'answer'>;
