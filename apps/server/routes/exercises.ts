import type { exerciseRoutes } from '#api/exercises.ts';
import { ownContest, readContest } from '../contests/contests.ts';
import { type Handlers, idIn, keyIn } from '../http/call.ts';
import { refuse } from '../http/caller.ts';
import { found, httpError } from '../http/errors.ts';
import { contestOfFriendly } from '../matches/friendlies.ts';
import { answersOfTry, answersOfUpload, keepExercise, listExercises } from '../reports/exercises.ts';
import { readableSubmission } from '../submissions/submissions.ts';

export const exerciseHandlers: Handlers<typeof exerciseRoutes> = {
  async 'POST /submissions/:id/exercises'(call) {
    const upload = await readableSubmission(call);
    return keepExercise(call, await readContest(call.db, upload.team.contestId), upload, call.body.from);
  },

  async 'GET /contests/:slug/exercises'(call) {
    const { contest, teamId } = await ownContest(call);
    return { exercises: await listExercises(call, contest, teamId) };
  },

  async 'DELETE /exercises/:id'(call) {
    const id = idIn(call);
    const { count } = await call.db.exercise.deleteMany({
      where: { id, teamId: Number(call.caller.team?.id) },
    });
    if (count === 0) throw httpError(404, 'not-found.exercise');
    return { id };
  },

  async 'GET /submissions/:id/exercises'(call) {
    const upload = await readableSubmission(call);
    return answersOfUpload(call, await readContest(call.db, upload.team.contestId), upload);
  },

  async 'GET /friendlies/:key/exercises'(call) {
    const { db, caller } = call;
    const friendly = found(
      await db.match.findUnique({
        where: { key: keyIn(call) },
        omit: { record: true },
        include: { owner: true },
      }),
      'not-found.match',
    );
    const teamId = Number(friendly.owner?.teamId);
    if (!caller.isOrganizer && caller.team?.id !== teamId) throw refuse(caller, 'forbidden.match');
    return answersOfTry(call, await contestOfFriendly(db, friendly), teamId, friendly);
  },
};
