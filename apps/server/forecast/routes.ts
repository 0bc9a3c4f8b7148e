import type { Forecast } from '#core/organizer-api.ts';
import { coresPresent } from '#store/workers.ts';
import { contestIn } from '../contests/contests.ts';
import { type Call, type Route, route } from '../http/route.ts';
import { snapshotIn } from '../tournaments/scoreboard.ts';
import { type Workload, workAhead, workLeft } from './work.ts';

async function onCores({ db }: Call, weigh: (cores: number) => Promise<Workload>): Promise<Forecast> {
  const cores = await coresPresent(db);
  const work = await weigh(cores);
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
    handle: (call) => onCores(call, async (cores) => workAhead(call.db, await contestIn(call), cores)),
  }),

  route({
    method: 'get',
    path: '/tournaments/:id/forecast',
    summary: 'How long the rest of a tournament will take, on the workers now present',
    who: 'organizer',
    handle: (call) =>
      onCores(call, async (cores) => workLeft(call.db, (await snapshotIn(call)).tournament, cores)),
  }),
];
