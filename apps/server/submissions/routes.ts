import { LIMITS } from '#core/limits.ts';
import type { Contest } from '#store/database.ts';
import { refuse } from '../auth/caller.ts';
import { contestIn, requireGame } from '../contests/contests.ts';
import { found } from '../http/errors.ts';
import { perMinute } from '../http/rate-limit.ts';
import { type Call, idIn, type Route, route } from '../http/route.ts';
import { sendSource } from '../http/source.ts';
import { readUpload } from '../http/upload.ts';
import { type Listed, receiveSubmission, viewSubmission, WITHOUT_SOURCE } from './submissions.ts';

export const submissionRoutes: Route[] = [
  route({
    method: 'post',
    path: '/contests/:slug/submissions',
    who: 'team',
    limit: perMinute(LIMITS.uploadsPerTeamPerMinute, 'uploads from your team', {
      keyGenerator: (_request, response) => String(response.locals.caller.team.id),
    }),
    async handle(call) {
      const { contest, teamId } = await ownContest(call);
      requireGame(call, contest);
      const file = await readUpload(call.request, call.response);
      const submission = await receiveSubmission(call.db, contest, teamId, file);
      call.dispatcher.wake();
      call.response.status(202);
      return viewSubmission(submission);
    },
  }),

  route({
    method: 'get',
    path: '/contests/:slug/submissions',
    who: 'team',
    async handle(call) {
      const { teamId } = await ownContest(call);
      const submissions = await call.db.submission.findMany({
        where: { teamId },
        orderBy: { id: 'desc' },
        omit: WITHOUT_SOURCE,
      });
      return { submissions: submissions.map(viewSubmission) };
    },
  }),

  route({
    method: 'get',
    path: '/submissions/:id',
    who: 'anyone',
    handle: async (call) => viewSubmission(await readableSubmission(call)),
  }),

  route({
    method: 'get',
    path: '/submissions/:id/source',
    who: 'anyone',
    async handle(call) {
      const { id } = await readableSubmission(call);
      const { fileName, source } = await call.db.submission.findUniqueOrThrow({ where: { id } });
      return sendSource(call.response, { fileName, bytes: source });
    },
  }),
];

async function ownContest(call: Call): Promise<{ contest: Contest; teamId: number }> {
  const contest = await contestIn(call);
  const { team } = call.caller;
  if (team?.contestId !== contest.id) throw refuse(call.caller, 'Your team is in another contest.');
  return { contest, teamId: team.id };
}

async function readableSubmission(call: Call): Promise<Listed> {
  const { caller, db } = call;
  const where = { id: idIn(call, 'submission') };
  const submission = found(await db.submission.findUnique({ where, omit: WITHOUT_SOURCE }), 'submission');
  if (caller.isOrganizer || caller.team?.id === submission.teamId) return submission;
  throw refuse(caller, 'Only its team and the organizers can see a submission.');
}
