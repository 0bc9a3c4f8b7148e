import { audit } from '../audit/audit.ts';
import { HttpError } from '../http/errors.ts';
import { type Route, route } from '../http/route.ts';
import { changeContest, changeSchema } from './change.ts';
import { contestIn, createContest, newContestSchema, viewContest } from './contests.ts';

export const contestRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests',
    summary: 'The contests',
    who: 'anyone',
    handle: async ({ db }) => ({
      contests: (await db.contest.findMany({ orderBy: { id: 'asc' } })).map(viewContest),
    }),
  }),

  route({
    method: 'post',
    path: '/contests',
    summary: 'Makes a contest',
    who: 'organizer',
    body: newContestSchema,
    async handle(call) {
      const contest = await createContest(call, call.body);
      if (contest === null)
        throw new HttpError(409, 'slug-taken', `There is already a contest "${call.body.slug}".`);
      await audit(call, { contestId: contest.id, action: 'make-contest', subject: contest.name });
      call.response.status(201);
      return viewContest(contest);
    },
  }),

  route({
    method: 'get',
    path: '/contests/:slug',
    summary: 'A contest',
    who: 'anyone',
    handle: async (call) => viewContest(await contestIn(call)),
  }),

  route({
    method: 'patch',
    path: '/contests/:slug',
    summary: 'Changes a contest. Matches already played keep their settings',
    who: 'organizer',
    body: changeSchema,
    handle: async (call) => viewContest(await changeContest(call, (await contestIn(call)).id)),
  }),
];
