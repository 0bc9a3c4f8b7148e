import { archiveRoutes } from './archive/routes.ts';
import { auditRoutes } from './audit/routes.ts';
import { sessionRoutes } from './auth/routes.ts';
import { collectionRoutes } from './collection/routes.ts';
import { contestRoutes } from './contests/routes.ts';
import { forecastRoutes } from './forecast/routes.ts';
import { friendlyRoutes } from './friendlies/routes.ts';
import { gameRoutes } from './games/routes.ts';
import type { Route } from './http/route.ts';
import { judgingRoutes } from './judging/routes.ts';
import { liveRoutes } from './live/routes.ts';
import { matchRoutes } from './matches/routes.ts';
import { operationRoutes } from './operations/routes.ts';
import { practiceRoutes } from './practice/routes.ts';
import { rejudgeRoutes } from './rejudges/routes.ts';
import { submissionRoutes } from './submissions/routes.ts';
import { teamRoutes } from './teams/routes.ts';
import { controlRoutes } from './tournaments/control.ts';
import { tournamentRoutes } from './tournaments/routes.ts';

/** The whole API, under /api/v1. */
export const ROUTES: readonly Route[] = [
  ...sessionRoutes,
  ...gameRoutes,
  ...contestRoutes,
  ...teamRoutes,
  ...submissionRoutes,
  ...tournamentRoutes,
  ...matchRoutes,
  ...liveRoutes,
  ...friendlyRoutes,
  ...practiceRoutes,
  ...judgingRoutes,
  ...controlRoutes,
  ...rejudgeRoutes,
  ...collectionRoutes,
  ...forecastRoutes,
  ...auditRoutes,
  ...archiveRoutes,
  ...operationRoutes(() => ROUTES),
];
