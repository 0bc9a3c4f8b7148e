import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { dump } from '#store/backup/dump.ts';
import { withClient } from '#store/client.ts';
import { knownMigrations } from '#store/migrate.ts';
import { client } from '../support/client.ts';
import { joute, launch, serve } from '../support/joute.ts';
import { hasServers } from '../support/programs.ts';
import { migrateAsReleased } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';
import { startServers } from '../support/servers.ts';
import { runner } from '../support/strategies.ts';

const folder = scratch();
const file = (name) => join(folder, name);
const sql = (url, query) => withClient(url, async (db) => (await db.query(query)).rows);
const refusal = (pattern) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^.*${pattern}.*\n$`)),
});
const unpacked = (name) => String(gunzipSync(readFileSync(file(name))));
/** All but the header, which has the time. */
const dataIn = (name) => unpacked(name).split('\n').slice(1);

async function succeeds(words, options) {
  const run = await joute(words, options);
  expect([run.code, run.stderr]).toEqual([0, '']);
  return run.stdout;
}

async function started(options) {
  const site = await serve(options);
  onTestFinished(() => site.stop());
  return site;
}

test('with no data, nothing is saved, linked or created', async () => {
  const empty = scratch();
  for (const data of [empty, join(empty, 'missing')]) {
    expect(await joute(['backup', join(empty, 'a'), '--data', data])).toMatchObject(refusal('no Joute data'));
    expect(await joute(['link', '--data', data])).toMatchObject(refusal('no Joute data'));
  }
  expect(readdirSync(empty)).toEqual([]);
});

test('with JOUTE_ADMIN_TOKEN, link says that only that token works, without printing it', async () => {
  expect(
    await joute(['link', '--public-url', 'https://judge.example'], { env: { JOUTE_ADMIN_TOKEN: 'chosen' } }),
  ).toMatchObject({
    code: 0,
    stdout: 'https://judge.example/sign-in#<your JOUTE_ADMIN_TOKEN>\n',
    stderr: expect.stringContaining('only that token works'),
  });
});

describe.runIf(hasServers)('between the embedded database and PostgreSQL', () => {
  let servers, env, first, contest, friday, saturday, answers, lastDeed;

  /** What the organizer and a team are told, with the tokens of the first start. */
  async function answersOf({ url }) {
    const { get, matches, call } = client(url, first.token);
    const { token, submission } = contest.teams.Élan;
    const { entries } = await get(`/contests/${contest.slug}/audit`);
    // Each later start adds its link to the log.
    lastDeed ??= entries[0].id;
    return {
      contests: await get('/contests'),
      teams: await get(`/contests/${contest.slug}/teams`),
      own: (await get('/session', token)).team,
      audit: entries.filter(({ id, action }) => id <= lastDeed || action !== 'make-link'),
      friday: await get(`/tournaments/${friday}`),
      records: await Promise.all((await matches(friday)).map(({ id }) => get(`/matches/${id}`))),
      submission: await get(`/submissions/${submission}`, token),
      source: (await call('GET', `/submissions/${submission}/source`, { token })).bytes,
    };
  }

  beforeAll(async () => {
    servers = await startServers();
    env = servers.env;
    first = await serve({ words: ['--jobs', 1] });
    const awkward = `\ufeff${runner(0, String.raw`console.log('\0 \u2028 é "\\" {NULL}');`)}\r\n`;
    contest = await first.contest({ Élan: awkward, NULL: runner(1) }, { matchesPerPairing: 2 });
    const { id } = contest.teams.Élan;
    await first.patch(`/contests/${contest.slug}/stages/saturday`, { deadline: '2020-06-01T12:00' });
    for (const team of Object.values(contest.teams))
      await first.patch(`/teams/${team.id}`, { deadline: '2098-06-01T12:00' });
    await first.post(`/teams/${id}/adjustments`, { points: -0.1, reason: 'NULL' });
    friday = await contest.start();
    await first.finished(friday);
    await first.stop();
    // With no worker, the next tournament is still running when it is backed up.
    first = { ...(await serve({ data: first.data, words: ['--jobs', 0] })), token: first.token };
    saturday = (await first.post(`/contests/${contest.slug}/tournaments`, { kind: 'saturday' })).id;
    await first.until(`/tournaments/${saturday}`, { status: 'running' });
    answers = await answersOf(first);
  });
  afterAll(() => Promise.all([first?.stop(), servers?.stop()]));

  test('a running embedded server gives a link and a backup, and refuses a restore', async () => {
    const data = ['--data', first.data];
    const [site, token] = (await succeeds(['link', ...data, '--port', first.port])).trim().split('/sign-in#');
    expect(await client(site, token).get('/session')).toMatchObject({ organizer: true });

    expect(await succeeds(['backup', file('first'), ...data])).toContain(
      '2 contests, 2 teams, 2 submissions and 2 tournaments',
    );
    expect(statSync(file('first')).mode & 0o777).toBe(0o600);
    expect(unpacked('first')).not.toMatch(/"table":"(Worker|job)"/);
    writeFileSync(file('taken'), 'mine');
    expect(await joute(['backup', file('taken'), ...data])).toMatchObject(refusal('already exists'));
    expect(readFileSync(file('taken'), 'utf8')).toBe('mine');
    expect(await joute(['backup', file('nowhere/a'), ...data])).toMatchObject(refusal('Cannot back up'));
    expect(readdirSync(folder).sort()).toEqual(['first', 'taken']);
    expect(await joute(['restore', file('first'), ...data, '--force'])).toMatchObject(refusal('in use'));
  });

  test('the site goes on during a backup, which keeps to its moment and finds a table by itself', async () => {
    const url = readFileSync(join(first.data, 'socket-url'), 'utf8');
    await sql(url, `CREATE TABLE "Later" AS SELECT 'added by a migration to come' AS note`);
    let saved;
    await withClient(url, (db, schema) =>
      dump(db, schema, async (pieces) => {
        await first.post('/contests/walle/teams', { name: 'Latecomer' });
        saved = await text(pieces);
      }),
    );
    expect(saved).toContain('added by a migration to come');
    expect(saved).not.toContain('Latecomer');
    expect(await sql(url, 'SELECT name FROM pg_cursors WHERE is_holdable')).toEqual([]);
    await first.stop();
  });

  test('a PostgreSQL that was only started takes the backup, once nothing uses it', async () => {
    const fresh = await started({ env, words: ['--jobs', 0] });
    await fresh.post('/session', { token: fresh.token });
    expect(await joute(['restore', file('first'), '--force'], { env })).toMatchObject(
      refusal('server or worker is using it'),
    );
    await fresh.stop();
    const worker = launch(['worker', '--jobs', 1], { env });
    onTestFinished(() => worker.stop());
    await worker.printed(/Judging/);
    expect(await joute(['restore', file('first')], { env })).toMatchObject(
      refusal('server or worker is using it'),
    );
    await worker.stop();

    await succeeds(['restore', file('first')], { env });
    await succeeds(['backup', file('same')], { env });
    expect(dataIn('same')).toEqual(dataIn('first'));
  });

  test('a refusal loses nothing', async () => {
    const whole = readFileSync(file('first'));
    const edited = (from, to) => gzipSync(unpacked('first').replace(from, to));
    expect(await joute(['restore', file('first')], { env })).toMatchObject(
      refusal('already holds data.*--force'),
    );
    expect((await joute(['restore', file('first'), '--force', '--data', folder], { env })).code).toBe(2);
    for (const [bytes, complaint] of [
      [whole.subarray(0, -4), 'damaged'],
      [whole.with(-6, whole.at(-6) ^ 1), 'damaged'],
      [edited(/\{"end".*\n/, ''), 'end is missing'],
      ['name,number\n', 'not a Joute backup'],
      [gzipSync('{"joute":"no"}\n'), 'not a Joute backup'],
      [edited('"format":1', '"format":2'), 'newer Joute'],
      [edited('"],"timeZone"', '","9999_future"],"timeZone"'), 'newer Joute.*9999_future'],
      // Only the database sees this one, after the old tables have been dropped.
      [edited(/("table":"Team".*\n\[)"\d+"/, '$1"77"'), 'Nothing was restored.*foreign key'],
    ]) {
      writeFileSync(file('bad'), bytes);
      expect(await joute(['restore', file('bad'), '--force'], { env })).toMatchObject(refusal(complaint));
    }
    await succeeds(['backup', file('same'), '--force'], { env });
    expect(dataIn('same')).toEqual(dataIn('first'));

    writeFileSync(file('bad'), whole.subarray(0, -4));
    expect(await joute(['restore', file('bad'), '--data', file('new')])).toMatchObject(refusal('damaged'));
    expect(existsSync(file('new'))).toBe(false);
  });

  test("another program's tables are never dropped", async () => {
    const DATABASE_URL = await servers.newDatabase('grades');
    await sql(DATABASE_URL, 'CREATE TABLE marks AS SELECT 18 AS mark');
    expect(await joute(['restore', file('first'), '--force'], { env: { DATABASE_URL } })).toMatchObject(
      refusal("not Joute's \\(marks\\)"),
    );
    expect(await sql(DATABASE_URL, 'SELECT * FROM marks')).toEqual([{ mark: 18 }]);
  });

  test('there and back, the answers and tokens are the same, and the tournament resumes', async () => {
    const second = await started({ env, words: ['--jobs', 0] });
    expect(await answersOf(second)).toEqual(answers);
    await succeeds(['backup', file('second')], { env });
    await second.stop();

    await succeeds(['restore', file('second'), '--data', file('back')]);
    await succeeds(['restore', file('second'), '--data', file('back'), '--force']);
    const third = await started({ data: file('back'), words: ['--jobs', 1] });
    expect(await answersOf(third)).toEqual(answers);
    expect(unpacked('second')).toContain('"tournament","running"');
    expect((await third.finished(saturday)).standings).toMatchObject([
      { team: 'Élan', wins: 2 },
      { losses: 2 },
    ]);
    expect(await third.post('/contests/walle/teams', { name: 'Next' })).toMatchObject({ id: 3 });
  });

  test('a backup made under the first migration alone is brought up to date', async () => {
    const [old, today] = [await servers.newDatabase('old'), await servers.newDatabase('today')];
    await migrateAsReleased(old, 1);
    // The time names no zone, just as Prisma writes it.
    await sql(
      old,
      `INSERT INTO "Contest" (slug, name, game, "gameVersion", settings, "createdAt")
         VALUES ('old', 'Old', 'walle', 1, '{"moveMs": 7}', '2020-02-03 03:05:06.789');
       ALTER DATABASE old SET datestyle = 'SQL, DMY'`,
    );
    await succeeds(['backup', file('old')], { env: { DATABASE_URL: old } });
    expect(unpacked('old')).toContain('"migrations":["0001_initial"]');
    await succeeds(['restore', file('old')], { env: { DATABASE_URL: today } });

    expect(
      await sql(today, `SELECT *, "createdAt" AT TIME ZONE 'UTC' AS "createdAt" FROM "Contest"`),
    ).toMatchObject([
      {
        slug: 'old',
        timeZone: 'UTC',
        settings: { moveMs: 7, openings: 'none' },
        createdAt: new Date('2020-02-03T03:05:06.789Z'),
      },
    ]);
    const applied = await sql(today, 'SELECT name FROM joute_migrations ORDER BY run_on, id');
    expect(applied.map(({ name }) => name)).toEqual(await knownMigrations());
  });
});
