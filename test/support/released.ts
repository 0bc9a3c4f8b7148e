import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { runner as migrator } from 'node-pg-migrate';
import { expect, onTestFinished } from 'vitest';
import { withClient } from '#store/client.ts';
import { ROOT, serve } from './joute.ts';

export const RELEASE = `${ROOT}test/released/3428559`;
export const SECOND_RELEASE = `${ROOT}test/released/0fba936`;

const unpack = (file) => String(gunzipSync(readFileSync(`${file}.gz`)));
export const answersIn = (file) => JSON.parse(unpack(file));

/** Makes the database as the release left it. */
export function loadDump(url, file) {
  // The dump empties the search path, and the embedded database's one session would stay that way.
  // Lines that begin with a backslash are for psql.
  const sql = unpack(file).replace(/^(SET |SELECT pg_catalog\.set_config|\\(un)?restrict ).*$/gm, '');
  return withClient(url, (client) => client.query(sql));
}

/** With no worker unless `jobs` says so, so that the work in hand stays as it was. */
export async function serveReleased({ env, jobs = 0, ...options }) {
  const site = await serve({
    env: { JOUTE_ADMIN_TOKEN: answersIn(`${RELEASE}/answers.json`).tokens.organizer, ...env },
    words: ['--jobs', jobs, '--game', `${RELEASE}/pebbles`],
    ...options,
  });
  onTestFinished(() => site.stop());
  return site;
}

/** Takes out of an old answer what CHANGELOG.md lists as changed. */
function withoutBreaks(name, value) {
  if (name === 'pairedOpenings') return undefined;
  if (name === 'comparison' && value) delete value.interval;
  return value?.code === 'no-points' ? { code: value.code } : value;
}

/** An answer may have gained fields since the release. It may have lost or changed only what is named above. */
export async function expectSameAnswers(site, file) {
  const { tokens, answers } = JSON.parse(unpack(file), withoutBreaks);
  for (const { path, as, status, body } of answers) {
    const answer = await site.call('GET', path, { token: tokens[as] ?? null });
    // Each start since then has added its link to the audit log.
    if (path.endsWith('/audit') && answer.status === 200)
      answer.body.entries = answer.body.entries.filter(({ action }) => action !== 'make-link');
    expect({ status: answer.status, body: answer.body }, `${path} as ${as}`).toMatchObject({ status, body });
  }
}

/** Makes empty tables as the release did, or with only its first `count` migrations. */
export function migrateAsReleased(databaseUrl, count = 4) {
  return migrator({
    databaseUrl,
    dir: `${ROOT}prisma/migrations`,
    direction: 'up',
    count,
    migrationsTable: 'joute_migrations',
    log: () => {},
  });
}
