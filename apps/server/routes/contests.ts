import type { contestRoutes } from '#api/contests.ts';
import { LIMITS } from '#core/limits.ts';
import { withContestLock } from '#store/database.ts';
import { archiveFiles } from '../archive/files.ts';
import { readMoment } from '../archive/manifest.ts';
import { isLarge } from '../archive/results.ts';
import { writeZip } from '../archive/zip.ts';
import {
  contestCalled,
  contestIn,
  createContest,
  readContest,
  viewContest,
  viewContestFor,
  WHOLE,
  type WholeContest,
  wholeContestIn,
} from '../contests/contests.ts';
import { copyReferences } from '../erasure/copies.ts';
import { deleteContest } from '../erasure/delete-contest.ts';
import { audit } from '../http/audit.ts';
import { type CallTo, type Handlers, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { changeContest } from '../setup/contest.ts';
import { copyContest } from '../setup/copy.ts';

async function copy(call: CallTo<'POST /contests'>, slug: string): Promise<WholeContest | null> {
  const { id } = await contestCalled(call.db, slug);
  return copyContest(call, await readContest(call.db, id), await copyReferences(call, id));
}

export const contestHandlers: Handlers<typeof contestRoutes> = {
  'GET /contests': async ({ db, caller }) => ({
    contests: (await db.contest.findMany({ orderBy: { id: 'asc' }, include: WHOLE })).map((contest) =>
      viewContestFor(caller, contest),
    ),
  }),

  async 'POST /contests'(call) {
    const { copyOf } = call.body;
    const contest = await (copyOf === undefined ? createContest(call, call.body) : copy(call, copyOf));
    if (contest === null) throw httpError(409, 'slug-taken', { slug: call.body.slug });
    await audit(call.db, call, { contestId: contest.id, action: 'make-contest', subject: contest.name });
    return viewContest(contest);
  },

  'GET /contests/:slug': async (call) => viewContestFor(call.caller, await wholeContestIn(call)),
  'PATCH /contests/:slug': async (call) => viewContest(await changeContest(call, (await contestIn(call)).id)),

  async 'DELETE /contests/:slug'(call) {
    const contest = await contestIn(call);
    const { slug } = contest;
    if (call.query.confirm !== slug) throw httpError(400, 'invalid-request.confirm', { slug });
    await deleteContest(call, contest);
    return { slug };
  },

  async 'POST /contests/:slug/announcements'(call) {
    const { id: contestId } = await contestIn(call);
    return withContestLock(call.db, contestId, async (tx) => {
      if ((await tx.announcement.count({ where: { contestId } })) >= LIMITS.announcementsPerContest)
        throw httpError(409, 'contest-full.announcements', { count: LIMITS.announcementsPerContest });
      const { id, text, at } = await tx.announcement.create({ data: { contestId, text: call.body.text } });
      await audit(tx, call, { contestId, action: 'announce', subject: text });
      return { id, text, at: at.toISOString() };
    });
  },

  'DELETE /announcements/:id': (call) =>
    call.db.$transaction(async (tx) => {
      const where = { id: idIn(call) };
      const { contestId, text } = found(
        await tx.announcement.findUnique({ where }),
        'not-found.announcement',
      );
      await tx.announcement.deleteMany({ where });
      await audit(tx, call, { contestId, action: 'remove-announcement', subject: text });
      return where;
    }),

  async 'GET /contests/:slug/archive.zip'(call) {
    const { db, response } = call;
    const { id, slug } = await contestIn(call);
    const moment = await readMoment(db, id);
    await audit(db, call, { contestId: id, action: 'download-archive' });
    const size = { isLarge: await isLarge(db, moment.manifest.tournaments) };
    response.attachment(`${slug}-archive.zip`);
    await writeZip(archiveFiles(call, moment), response, size).catch((error) => {
      const wasCancelled = response.closed;
      // A failure cuts the connection, so that half an archive never passes for a whole one.
      response.destroy();
      if (!wasCancelled) throw error;
    });
  },
};
