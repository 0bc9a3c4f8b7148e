import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { migrate } from '#store/migrate.ts';
import { ROOT } from '../test/support/joute.ts';
import { migrateAsReleased } from '../test/support/released.ts';
import { scratch } from '../test/support/scratch.ts';
import { startServers } from '../test/support/servers.ts';
import { MODES, report, timed } from './support.ts';

const MATCHES = 200_000;
const TEAMS = 200;
const RECORD = JSON.stringify(
  JSON.parse(readFileSync(`${ROOT}test/released/3428559/records/walle.json`, 'utf8')),
);

async function emptyDatabase(mode) {
  if (mode === 'embedded') {
    const { url, close } = await startEmbedded(scratch());
    onTestFinished(close);
    return url;
  }
  const servers = await startServers();
  onTestFinished(() => servers.stop());
  return servers.env.DATABASE_URL;
}

/** A final of 200 teams in the first release's tables. A tenth of its matches are still to play. */
async function fill(db) {
  await db.query(`
    INSERT INTO "Contest" (slug, name, game, "gameVersion", settings) VALUES ('walle', 'Wall-e', 'walle', 1, '{}');
    INSERT INTO "Team" ("contestId", number, name, "nameKey", "tokenHash") SELECT 1, n, n, n, n FROM generate_series(1, ${TEAMS}) n;
    INSERT INTO "Submission" ("teamId", "fileName", source, sha256, status) SELECT id, 'a.ts', '', '', 'accepted' FROM "Team";
    INSERT INTO "Tournament" ("contestId", kind, status, "gameVersion", settings, seed, "lastSubmissionId", "lastTeamId")
    VALUES (1, 'saturday', 'paused', 1, '{}', 1, ${TEAMS}, ${TEAMS});
    INSERT INTO "Entry" ("tournamentId", "teamId", "submissionId") SELECT 1, "teamId", id FROM "Submission"`);
  await db.query(
    `INSERT INTO "Match" ("tournamentId", "firstId", "secondId", seed, finished, "finishOrder", record)
     SELECT 1, 1 + n % ${TEAMS}, 1 + (n + 1 + n / ${TEAMS} % ${TEAMS - 1}) % ${TEAMS}, n, done,
       CASE WHEN done THEN n END, CASE WHEN done THEN $1 END
     FROM generate_series(1, ${MATCHES}) n, LATERAL (SELECT n <= ${0.9 * MATCHES} AS done) d`,
    [RECORD],
  );
}

test.each(MODES)("upgrading the first release's database, on %s", async (mode) => {
  const url = await emptyDatabase(mode);
  await migrateAsReleased(url);
  const fillMs = await timed(() => withClient(url, fill));
  const upgradeMs = await timed(() => migrate(url));
  const { rows } = await withClient(url, (db) =>
    db.query(
      'SELECT (SELECT count(*)::int FROM "Match") AS matches, (SELECT count(*)::int FROM "Task") AS tasks',
    ),
  );
  expect(rows).toEqual([{ matches: MATCHES, tasks: MATCHES / 10 }]);
  report(
    `Upgrading 200,000 matches, ${mode}`,
    `${(upgradeMs / 1000).toFixed(0)} s`,
    `writing them took ${(fillMs / 1000).toFixed(0)} s`,
  );
});
