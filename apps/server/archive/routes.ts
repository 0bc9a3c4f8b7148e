import { pipeline } from 'node:stream/promises';
import { type Manifest, PATHS } from '#core/ranking/archive.ts';
import type { Database } from '#store/database.ts';
import { readSubmission } from '#store/sources.ts';
import { audit } from '../audit/audit.ts';
import { contestIn } from '../contests/contests.ts';
import { type Route, route } from '../http/route.ts';
import { readManifest } from './manifest.ts';
import { countedLines, replacedLines } from './results.ts';
import { type ZipFile, zipWithSums } from './zip.ts';

export const archiveRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/archive.zip',
    summary:
      "The contest's settings, teams, standings, entries and match records, which `joute verify` checks",
    who: 'organizer',
    async handle(call) {
      const { db, response } = call;
      const { id, slug } = await contestIn(call);
      const manifest = await readManifest(db, id);
      await audit(call, { contestId: id, action: 'download-archive' });
      response.attachment(`${slug}-archive.zip`);
      // A failure cuts the connection, so that half an archive never passes for a whole one.
      await pipeline(zipWithSums(filesOf(db, manifest)), response).catch((error) => {
        const wasCancelled = error.code === 'ERR_STREAM_PREMATURE_CLOSE';
        if (!wasCancelled) throw error;
      });
      return undefined;
    },
  }),
];

async function* filesOf(db: Database, manifest: Manifest): AsyncGenerator<ZipFile> {
  yield { path: PATHS.manifest, content: [`${JSON.stringify(manifest, null, 2)}\n`] };
  for (const tournament of manifest.tournaments) {
    for (const team of manifest.teams) {
      const entry = tournament.entries.find(({ teamId }) => teamId === team.id);
      if (entry === undefined) continue;
      const { bytes } = await readSubmission(db, entry.submissionId);
      yield { path: PATHS.source(tournament.id, team.number), content: [bytes] };
    }
    yield { path: PATHS.matches(tournament.id), content: countedLines(db, tournament) };
    yield { path: PATHS.replaced(tournament.id), content: replacedLines(db, tournament) };
  }
}
