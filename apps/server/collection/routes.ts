import { z } from 'zod';
import type { CollectedRow } from '#core/organizer-api.ts';
import { withContestLock } from '#store/database.ts';
import { audit } from '../audit/audit.ts';
import { contestIn, gameOf } from '../contests/contests.ts';
import { fireStartsDueBy } from '../contests/schedule.ts';
import { settingsOf } from '../contests/settings.ts';
import { flagSchema, type Route, route } from '../http/route.ts';
import { readUploads } from '../http/upload.ts';
import { teamStates } from '../judging/overview.ts';
import { storeSubmission } from '../submissions/submissions.ts';
import { readFolder, unpack } from './files.ts';
import { flagEntries } from './lookalikes.ts';
import { planCollection } from './plan.ts';

export const collectionRoutes: Route[] = [
  route({
    method: 'post',
    path: '/contests/:slug/collect',
    summary:
      "Submits IATeamXX.ts files for their teams: uploaded ones, zips of them, or those in the server's submissions/",
    who: 'organizer',
    upload: 'files',
    query: z.object({ preview: flagSchema, from: z.enum(['upload', 'folder']).default('upload') }),
    async handle(call): Promise<{ files: CollectedRow[] }> {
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
      await fireStartsDueBy(call, contest, now);
      // Together, so that a tournament starts with all of them or with none.
      await withContestLock(db, contest.id, async (tx) => {
        const taken: string[] = [];
        for (const [index, row] of rows.entries()) {
          const { fileName, bytes } = files[index];
          if (row.team === null || bytes === null || (row.fate !== 'new' && row.fate !== 'replaces'))
            continue;
          row.submission = (await storeSubmission(tx, row.team.id, { fileName, bytes }, now)).id;
          taken.push(fileName);
        }
        await audit(call, { contestId: contest.id, action: 'collect', subject: taken.join(', ') }, tx);
      });
      call.dispatcher.wake();
      return { files: rows };
    },
  }),

  route({
    method: 'get',
    path: '/contests/:slug/lookalikes',
    summary:
      "Entries that are much like the starter file, a house strategy, a sample or another team's entry",
    who: 'organizer',
    async handle(call) {
      const contest = await contestIn(call);
      return flagEntries(
        call.db,
        gameOf(call, contest),
        await teamStates(call, contest.id),
        settingsOf(contest),
      );
    },
  }),
];
