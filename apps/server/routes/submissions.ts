import type { MessageKey } from '#api/messages/message.ts';
import type { Answer } from '#api/routes.ts';
import type { submissionRoutes } from '#api/submissions.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { type Contest, withContestLock } from '#store/database.ts';
import { readSubmission } from '#store/sources.ts';
import { collect } from '../collection/collect.ts';
import { flagEntries } from '../collection/lookalikes.ts';
import { contestIn, gameOf, ownContest, readContest } from '../contests/contests.ts';
import { audit } from '../http/audit.ts';
import type { Call, CallTo, Handlers } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { sendSource } from '../http/source.ts';
import { readStrategy } from '../http/upload.ts';
import { restartPractice } from '../practice/schedule.ts';
import { stagesMissedBy } from '../submissions/extensions.ts';
import { projectOfSubmission, viewFiles, wholeProject } from '../submissions/projects.ts';
import {
  listSubmissions,
  readableSubmission,
  receiveSubmission,
  viewSubmission,
} from '../submissions/submissions.ts';
import { teamStates } from '../submissions/team-states.ts';
import { teamIn } from '../teams/teams.ts';
import { fireScheduledStarts } from '../tournaments/schedule.ts';

export const submissionHandlers: Handlers<typeof submissionRoutes> = {
  async 'POST /contests/:slug/submissions'(call) {
    const { contest, teamId } = await ownContest(call);
    return submit(call, contest, teamId, () => readStrategy(call, contest));
  },

  async 'POST /submissions/:id/restore'(call) {
    const { db, caller } = call;
    const { id, teamId, team } = await readableSubmission(call);
    const contest = await readContest(db, team.contestId);
    const read = async (): Promise<StrategyFile> => {
      const [file, size] = [await readSubmission(db, id), settingsOf(contest).uploadMb];
      if (file.bytes.length > size * 2 ** 20) throw httpError(413, 'too-large.file', { size });
      return file;
    };
    if (!caller.isOrganizer) return submit(call, contest, teamId, read);
    const restored = await submit(call, contest, teamId, read, { ignoresDeadline: true });
    await audit(db, call, {
      contestId: contest.id,
      action: 'restore-upload',
      subject: `${team.name}: #${id}`,
    });
    return restored;
  },

  async 'POST /submissions/:id/set-aside'(call) {
    const { id, team } = await readableSubmission(call);
    const { id: teamId, contestId, name } = team;
    await withContestLock(call.db, contestId, async (tx) => {
      const { count } = await tx.submission.updateMany({
        // A tournament waits for a check that is stuck, until it is retried or set aside.
        where: { id, OR: [{ status: 'accepted' }, { task: { kind: 'check', stuck: true } }] },
        data: { status: 'rejected', message: 'set-aside' satisfies MessageKey, warnings: [] },
      });
      if (count === 0) throw httpError(409, 'not-accepted');
      await tx.task.deleteMany({ where: { submissionId: id } });
      await restartPractice(tx, contestId, teamId);
      await audit(tx, call, { contestId, action: 'set-aside', subject: `${name}: #${id}` });
    });
    return viewSubmission(call, await readableSubmission(call));
  },

  'GET /contests/:slug/submissions': async (call) => listSubmissions(call, (await ownContest(call)).teamId),
  'GET /teams/:id/submissions': async (call) => listSubmissions(call, (await teamIn(call)).id),

  'GET /submissions/:id': async (call) => viewSubmission(call, await readableSubmission(call)),

  'GET /submissions/:id/source': async (call) =>
    sendSource(call.response, await readSubmission(call.db, await auditReading(call))),

  async 'GET /submissions/:id/files'(call) {
    const { language, files } = await projectOfSubmission(call, await auditReading(call));
    return { language, files: viewFiles(files) };
  },

  'GET /submissions/:id/project': async (call) => wholeProject(call, await auditReading(call)),

  async 'POST /contests/:slug/collect'(call) {
    const contest = await contestIn(call);
    return { files: await collect(call, contest, (at) => fireScheduledStarts(call, at, contest.id)) };
  },

  async 'GET /contests/:slug/lookalikes'(call) {
    const contest = await contestIn(call);
    return flagEntries(call, gameOf(call, contest), await teamStates(call, contest.id), settingsOf(contest));
  },
};

/** The log shows each time that an organizer reads a team's source. It gives the upload's id. */
async function auditReading(call: Call): Promise<number> {
  const { id, team, fileName } = await readableSubmission(call);
  const subject = `${team.name}: ${fileName} #${id}`;
  if (call.caller.team?.id !== team.id)
    await audit(call.db, call, { contestId: team.contestId, action: 'read-source', subject });
  return id;
}

async function submit(
  call: CallTo<'POST /contests/:slug/submissions'>,
  contest: Contest,
  teamId: number,
  read: () => Promise<StrategyFile>,
  { ignoresDeadline = false } = {},
): Promise<Answer<'POST /contests/:slug/submissions'>> {
  gameOf(call, contest);

  const sender = { contestId: contest.id, teamId };
  const submission = await call.arrivals.inTurn(call.arrival, sender, read, async (file, at) => {
    await fireScheduledStarts(call, at, contest.id);
    return receiveSubmission(call.db, contest, teamId, file, { at, ignoresDeadline, ...call.query });
  });
  call.dispatcher.wake();
  const tooLateFor = await stagesMissedBy(call.db, submission);
  return { ...viewSubmission(call, submission), ...(tooLateFor.length > 0 && { tooLateFor }) };
}
