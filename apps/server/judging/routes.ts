import type { Overview } from '#core/organizer-api.ts';
import { retry } from '#store/attempts.ts';
import type { Task } from '#store/queue.ts';
import { audit } from '../audit/audit.ts';
import { contestIn } from '../contests/contests.ts';
import { skippedStarts } from '../contests/schedule.ts';
import { notFound } from '../http/errors.ts';
import { idIn, type Route, route } from '../http/route.ts';
import { problems, teamStates } from './overview.ts';

function retryRoute(path: string, kind: Task['kind']): Route {
  return route({
    method: 'post',
    path,
    summary: `Tries again a ${kind} that the platform failed to judge`,
    who: 'organizer',
    async handle(call) {
      const what = `${kind} waiting to be judged`;
      const task = { kind, id: idIn(call, what) };
      if (!(await retry(call.db, task))) throw notFound(what);
      await audit(call, { contestId: null, action: 'retry', subject: `${kind} #${task.id}` });
      call.dispatcher.wake(task);
      return { id: task.id };
    },
  });
}

export const judgingRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/overview',
    summary: "Each team's entry, and what the platform failed to judge",
    who: 'organizer',
    async handle(call): Promise<Overview> {
      const contest = await contestIn(call);
      return {
        teams: await teamStates(call, contest.id),
        problems: await problems(call.db, contest.id),
        skippedStarts: skippedStarts(contest),
      };
    },
  }),
  retryRoute('/submissions/:id/retry', 'check'),
  retryRoute('/matches/:id/retry', 'match'),
  retryRoute('/friendlies/:id/retry', 'friendly'),
];
