import type { Answer } from '#api/routes.ts';
import type { SubmissionView, submissionRoutes } from '#api/submissions.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import type { Contest, Transaction } from '#store/database.ts';
import { withContestLock } from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import { readSubmission } from '#store/sources.ts';
import { readFolder, unpack } from '../collection/files.ts';
import { flagEntries } from '../collection/lookalikes.ts';
import { planCollection } from '../collection/plan.ts';
import { contestIn, gameOf, ownContest } from '../contests/contests.ts';
import { settingsOf } from '../contests/settings.ts';
import { audit } from '../http/audit.ts';
import type { CallTo, Handlers } from '../http/call.ts';
import { refuse } from '../http/caller.ts';
import { sendSource } from '../http/source.ts';
import { readUpload, readUploads } from '../http/upload.ts';
import { teamStates } from '../organizing/overview.ts';
import { fireScheduledStarts } from '../organizing/schedule.ts';
import {
  LISTED,
  readableSubmission,
  receiveSubmission,
  storeSubmission,
  viewSubmission,
} from '../submissions/submissions.ts';

export const submissionHandlers: Handlers<typeof submissionRoutes> = {
  async 'POST /contests/:slug/submissions'(call) {
    const { contest, teamId } = await ownContest(call);
    return submit(call, contest, teamId, () => readUpload(call));
  },

  async 'POST /submissions/:id/restore'(call) {
    const { db, caller } = call;
    const { id, teamId } = await readableSubmission(call);
    if (caller.team?.id !== teamId) throw refuse(caller, 'forbidden.restore');
    const contest = await db.contest.findUniqueOrThrow({ where: { id: caller.team.contestId } });
    return submit(call, contest, teamId, () => readSubmission(db, id));
  },

  async 'GET /contests/:slug/submissions'(call) {
    const { teamId } = await ownContest(call);
    const read = async (tx: Transaction): Promise<Answer<'GET /contests/:slug/submissions'>> => {
      const submissions = await tx.submission.findMany({
        where: { teamId },
        orderBy: { id: 'desc' },
        ...LISTED,
      });
      const [entry] = await findEntries(tx, { id: teamId });
      return {
        submissions: submissions.map((each) => viewSubmission(call, each)),
        entry: entry?.submissionId ?? null,
      };
    };
    // Both are read in one snapshot, so that a page never shows a new verdict beside the old entry.
    return call.db.$transaction(read, { isolationLevel: 'RepeatableRead' });
  },

  'GET /submissions/:id': async (call) => viewSubmission(call, await readableSubmission(call)),

  async 'GET /submissions/:id/source'(call) {
    const { id, teamId, fileName } = await readableSubmission(call);
    if (call.caller.team?.id !== teamId) {
      const { contestId, name } = await call.db.team.findUniqueOrThrow({ where: { id: teamId } });
      await audit(call.db, call, {
        contestId,
        action: 'read-source',
        subject: `${name}: ${fileName} #${id}`,
      });
    }
    return sendSource(call.response, await readSubmission(call.db, id));
  },

  async 'POST /contests/:slug/collect'(call) {
    const { db, query } = call;
    const contest = await contestIn(call);
    gameOf(call, contest);
    const files = query.from === 'folder' ? await readFolder() : unpack(await readUploads(call));
    const uploads = await db.submission.findMany({
      where: { team: { contestId: contest.id } },
      select: { teamId: true, sha256: true },
    });
    const rows = planCollection(files, await teamStates(call, contest.id), uploads);
    if (query.preview) return { files: rows };

    const now = new Date();
    await fireScheduledStarts(call, now, contest.id);
    // The files are stored in one transaction, so that a tournament starts with all of them or with none.
    await withContestLock(db, contest.id, async (tx) => {
      const taken: string[] = [];
      for (const [index, row] of rows.entries()) {
        const { fileName, bytes } = files[index];
        if (row.team === null || bytes === null || (row.fate !== 'new' && row.fate !== 'replaces')) continue;
        row.submission = (
          await storeSubmission(tx, { contestId: contest.id, teamId: row.team.id }, { fileName, bytes }, now)
        ).id;
        taken.push(fileName);
      }
      await audit(tx, call, { contestId: contest.id, action: 'collect', subject: taken.join(', ') });
    });
    call.dispatcher.wake();
    return { files: rows };
  },

  async 'GET /contests/:slug/lookalikes'(call) {
    const contest = await contestIn(call);
    return flagEntries(
      call.db,
      gameOf(call, contest),
      await teamStates(call, contest.id),
      settingsOf(contest),
    );
  },
};

async function submit(
  call: CallTo<'POST /contests/:slug/submissions'>,
  contest: Contest,
  teamId: number,
  read: () => Promise<StrategyFile>,
): Promise<SubmissionView> {
  gameOf(call, contest);

  const sender = { contestId: contest.id, teamId };
  const submission = await call.arrivals.inTurn(call.arrival, sender, read, async (file, at) => {
    await fireScheduledStarts(call, at, contest.id);
    return receiveSubmission(call.db, contest, teamId, file, { at, ...call.query });
  });
  call.dispatcher.wake();
  return viewSubmission(call, submission);
}
