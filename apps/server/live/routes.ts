import { z } from 'zod';
import { contestIn } from '../contests/contests.ts';
import { idIn, idSchema, type Route, route } from '../http/route.ts';
import { viewFor } from '../tournaments/seal.ts';
import { readLeaderboard } from './leaderboard.ts';

export const liveRoutes: Route[] = [
  route({
    method: 'get',
    path: '/tournaments/:id/events',
    summary: 'Server-sent events, each the tournament: one on connecting, then as it changes',
    who: 'anyone',
    handle(call) {
      const { broadcaster, scoreboards, caller } = call;
      const id = idIn(call, 'tournament');
      const read = async (): Promise<{ message: object }> => ({
        message: viewFor(caller, (await scoreboards.read(id)).view),
      });
      return broadcaster.join({ key: `tournament ${id} ${caller.isOrganizer}`, read }, call);
    },
  }),

  route({
    method: 'get',
    path: '/contests/:slug/events',
    summary:
      'Server-sent events for the leaderboard page: contest, tournament, crossTable, ladder and closeMatches',
    who: 'anyone',
    query: z.object({
      show: z
        .union([z.enum(['headline', 'ladder', 'ceremony']), z.coerce.number().pipe(idSchema)])
        .default('headline'),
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
