import type { Forecast } from '#core/organizer-api.ts';
import { coresPresent } from '#store/workers.ts';
import { contestIn } from '../contests/contests.ts';
import { type Route, route } from '../http/route.ts';
import { snapshotIn } from '../tournaments/scoreboard.ts';
import { type Workload, workAhead, workLeft } from './work.ts';

function onCores(work: Workload, cores: number): Forecast {
  // A match cannot be shared between cores.
  const used = Math.min(cores, Math.max(1, work.matches));
  return { ...work, cores, durationMs: cores === 0 ? null : work.coreMs / used };
}

export const forecastRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/forecast',
    summary: 'How long a tournament started now would take, on the workers now present',
    who: 'organizer',
    handle: async (call) =>
      onCores(await workAhead(call.db, await contestIn(call)), await coresPresent(call.db)),
  }),

  route({
    method: 'get',
    path: '/tournaments/:id/forecast',
    summary: 'How long the rest of a tournament will take, on the workers now present',
    who: 'organizer',
    handle: async (call) =>
      onCores(await workLeft(call.db, (await snapshotIn(call)).tournament), await coresPresent(call.db)),
  }),
];
