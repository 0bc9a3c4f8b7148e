import { pipeline } from 'node:stream/promises';
import type { contestRoutes } from '#api/contests.ts';
import { archiveFiles } from '../archive/files.ts';
import { readManifest } from '../archive/manifest.ts';
import { zipWithSums } from '../archive/zip.ts';
import { contestIn, createContest, readContest, viewContest, WITH_STAGES } from '../contests/contests.ts';
import { audit } from '../http/audit.ts';
import type { Handlers } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { changeContest } from '../organizing/change.ts';

export const contestHandlers: Handlers<typeof contestRoutes> = {
  'GET /contests': async ({ db }) => ({
    contests: (await db.contest.findMany({ orderBy: { id: 'asc' }, include: WITH_STAGES })).map(viewContest),
  }),

  async 'POST /contests'(call) {
    const contest = await createContest(call, call.body);
    if (contest === null) throw httpError(409, 'slug-taken', { slug: call.body.slug });
    await audit(call.db, call, { contestId: contest.id, action: 'make-contest', subject: contest.name });
    return viewContest(contest);
  },

  'GET /contests/:slug': async (call) => viewContest(await readContest(call.db, (await contestIn(call)).id)),
  'PATCH /contests/:slug': async (call) => viewContest(await changeContest(call, (await contestIn(call)).id)),

  async 'GET /contests/:slug/archive.zip'(call) {
    const { db, response } = call;
    const { id, slug } = await contestIn(call);
    const manifest = await readManifest(db, id);
    await audit(db, call, { contestId: id, action: 'download-archive' });
    response.attachment(`${slug}-archive.zip`);
    // A failure cuts the connection, so that half an archive never passes for a whole one.
    await pipeline(zipWithSums(archiveFiles(db, manifest)), response).catch((error) => {
      const wasCancelled = error.code === 'ERR_STREAM_PREMATURE_CLOSE';
      if (!wasCancelled) throw error;
    });
  },
};
