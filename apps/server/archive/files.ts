import { redact } from '#core/match/record.ts';
import { type ArchivedResult, PATHS } from '#core/ranking/archive.ts';
import { readSubmission } from '#store/sources.ts';
import { codeOfVersions } from '../contests/game-versions.ts';
import type { Platform } from '../http/platform.ts';
import type { Moment } from './manifest.ts';
import { countedResults, replacedResults } from './results.ts';
import { siteFiles } from './site.ts';
import type { ZipFile } from './zip.ts';

export async function* archiveFiles(platform: Platform, moment: Moment): AsyncGenerator<ZipFile> {
  const { db } = platform;
  const { manifest } = moment;
  yield { path: PATHS.manifest, content: [`${JSON.stringify(manifest, null, 2)}\n`] };
  for (const tournament of manifest.tournaments) {
    const entryIds = new Set<number>();
    for (const team of manifest.teams) {
      const entry = tournament.entries.find(({ teamId }) => teamId === team.id);
      if (entry === undefined) continue;
      entryIds.add(entry.id);
      const { bytes } = await readSubmission(db, entry.submissionId);
      yield { path: PATHS.source(tournament.id, team.number, entry.fileName), content: [bytes] };
    }
    yield { path: PATHS.matches(tournament.id), content: linesOf(countedResults(db, tournament), entryIds) };
    yield {
      path: PATHS.replaced(tournament.id),
      content: linesOf(replacedResults(db, tournament), entryIds),
    };
  }
  const code = await codeOfVersions(
    platform,
    manifest.contest.game,
    manifest.tournaments.map(({ gameVersion }) => gameVersion),
  );
  for (const [version, { script }] of code) {
    if (version !== platform.games.get(manifest.contest.game)?.game.version)
      yield { path: PATHS.rules(version), content: [script] };
  }
  yield* siteFiles(platform, moment, code);
}

/** Only the teams' entries keep their logs and errors. A reference's could give its source away. */
async function* linesOf(
  pages: AsyncIterable<ArchivedResult[]>,
  teamEntries: ReadonlySet<number>,
): AsyncGenerator<string> {
  for await (const results of pages) {
    const lines = results.map((result) => {
      const record = redact(
        result.record,
        [...result.entries.keys()].filter((seat) => teamEntries.has(result.entries[seat])),
      );
      return `${JSON.stringify({ ...result, record })}\n`;
    });
    yield lines.join('');
  }
}
