import { z } from 'zod';
import { contestIn } from '../contests/contests.ts';
import { idIn, idSchema, type Route, route } from '../http/route.ts';
import { readLeaderboard } from './leaderboard.ts';

export const liveRoutes: Route[] = [
  route({
    method: 'get',
    path: '/tournaments/:id/events',
    summary: 'Server-sent events, each the tournament: one on connecting, then as it changes',
    who: 'anyone',
    handle(call) {
      const { broadcaster, scoreboards } = call;
      const id = idIn(call, 'tournament');
      const read = async (): Promise<{ message: object }> => ({ message: (await scoreboards.read(id)).view });
      return broadcaster.join({ key: `tournament ${id}`, read }, call);
    },
  }),

  route({
    method: 'get',
    path: '/contests/:slug/events',
    summary: 'Server-sent events for the leaderboard page: contest, tournament, crossTable and ladder',
    who: 'anyone',
    query: z.object({
      show: z.union([z.enum(['headline', 'ladder']), z.coerce.number().pipe(idSchema)]).default('headline'),
    }),
    async handle(call) {
      const { id } = await contestIn(call);
      const { show } = call.query;
      return call.broadcaster.join(
        { key: `contest ${id} ${show}`, read: () => readLeaderboard(call, id, show) },
        call,
      );
    },
  }),
];
