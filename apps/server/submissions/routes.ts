import { z } from 'zod';
import type { SubmissionView } from '#core/api.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import type { Contest } from '#store/database.ts';
import { readSubmission } from '#store/sources.ts';
import { audit } from '../audit/audit.ts';
import { refuse } from '../auth/caller.ts';
import { gameOf, ownContest } from '../contests/contests.ts';
import { fireStartsDueBy } from '../contests/schedule.ts';
import { perTeam } from '../http/rate-limit.ts';
import { type Call, type Route, route } from '../http/route.ts';
import { sendSource } from '../http/source.ts';
import { readUpload } from '../http/upload.ts';
import { readableSubmission, receiveSubmission, viewSubmission, WITHOUT_SOURCE } from './submissions.ts';

const limit = perTeam(LIMITS.uploadsPerTeamPerMinute, 'uploads from your team');

/** `basedOn` is the team's newest upload that the sender knows of, or 0 for none. */
const submitSchema = z.object({ basedOn: z.coerce.number().int().min(0).optional() });

export const submissionRoutes: Route[] = [
  route({
    method: 'post',
    path: '/contests/:slug/submissions',
    summary: 'Uploads a strategy',
    who: 'team',
    upload: 'file',
    query: submitSchema,
    limit,
    isInOrder: true,
    async handle(call) {
      const { contest, teamId } = await ownContest(call);
      return submit(call, contest, teamId, () => readUpload(call));
    },
  }),

  route({
    method: 'post',
    path: '/submissions/:id/restore',
    summary: 'Submits an older upload again, which makes it the entry once it is accepted',
    who: 'team',
    query: submitSchema,
    limit,
    isInOrder: true,
    async handle(call) {
      const { db, caller } = call;
      const { id, teamId } = await readableSubmission(call);
      if (caller.team?.id !== teamId) throw refuse(caller, 'Only its team can submit an upload again.');
      const contest = await db.contest.findUniqueOrThrow({ where: { id: caller.team.contestId } });
      return submit(call, contest, teamId, () => readSubmission(db, id));
    },
  }),

  route({
    method: 'get',
    path: '/contests/:slug/submissions',
    summary: "The team's uploads, newest first",
    who: 'team',
    async handle(call) {
      const { teamId } = await ownContest(call);
      const submissions = await call.db.submission.findMany({
        where: { teamId },
        orderBy: { id: 'desc' },
        omit: WITHOUT_SOURCE,
      });
      return { submissions: submissions.map((each) => viewSubmission(call, each)) };
    },
  }),

  route({
    method: 'get',
    path: '/submissions/:id',
    summary: 'An upload and its verdict, for its team and organizers',
    who: 'anyone',
    handle: async (call) => viewSubmission(call, await readableSubmission(call)),
  }),

  route({
    method: 'get',
    path: '/submissions/:id/source',
    summary: "An upload's file, for its team and organizers",
    who: 'anyone',
    async handle(call) {
      const { id, teamId, fileName } = await readableSubmission(call);
      if (call.caller.team?.id !== teamId) {
        const { contestId, name } = await call.db.team.findUniqueOrThrow({ where: { id: teamId } });
        await audit(call, { contestId, action: 'read-source', subject: `${name}: ${fileName} #${id}` });
      }
      return sendSource(call.response, await readSubmission(call.db, id));
    },
  }),
];

async function submit(
  call: Call<unknown, z.infer<typeof submitSchema>>,
  contest: Contest,
  teamId: number,
  read: () => Promise<StrategyFile>,
): Promise<SubmissionView> {
  gameOf(call, contest);

  const sender = { contestId: contest.id, teamId };
  const submission = await call.arrivals.inTurn(call.arrival, sender, read, async (file, at) => {
    await fireStartsDueBy(call, contest, at);
    return receiveSubmission(call.db, contest, teamId, file, { at, ...call.query });
  });
  call.dispatcher.wake();
  call.response.status(202);
  return viewSubmission(call, submission);
}
