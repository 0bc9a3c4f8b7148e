import type { Manifest } from '#core/ranking/archive.ts';
import { PATHS } from '#core/ranking/archive.ts';
import type { Database } from '#store/database.ts';
import { readSubmission } from '#store/sources.ts';
import { countedLines, replacedLines } from './results.ts';
import type { ZipFile } from './zip.ts';

export async function* archiveFiles(db: Database, manifest: Manifest): AsyncGenerator<ZipFile> {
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
