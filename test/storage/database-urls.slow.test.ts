import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { migrate } from '#store/migrate.ts';
import { reachServices } from '#store/services.ts';
import { client } from '../support/client.ts';
import { joute, launch, serve } from '../support/joute.ts';
import { hasServers, openssl, pgbouncer } from '../support/programs.ts';
import { migrateAsReleased } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';
import { selfSignedTls, startPooler, startServers } from '../support/servers.ts';
import { runner } from '../support/strategies.ts';

const QUIET = { code: 0, stderr: '' };
const deadline = '2099-07-01T12:00:00.000Z';
const sql = (url, query) => withClient(url, async (db) => (await db.query(query)).rows);
const schemasOf = async (url, table) =>
  (await sql(url, `SELECT schemaname FROM pg_tables WHERE tablename = '${table}' ORDER BY 1`)).map(
    ({ schemaname }) => schemaname,
  );

async function open(env) {
  const site = await serve({ env, words: ['--jobs', 0] });
  onTestFinished(() => site.stop());
  return site;
}

/** Runs serve, worker, link, backup and restore. None of them may complain. */
async function expectWorking(DATABASE_URL, REDIS_URL = '') {
  const env = { DATABASE_URL, REDIS_URL };
  const file = join(scratch(), 'backup');
  const site = await open(env);
  const worker = launch(['worker', '--jobs', 1], { env });
  onTestFinished(() => worker.stop());
  await worker.printed(/Judging/);
  await site.patch('/contests/walle', { schedule: { deadline } });
  const contest = await site.contest({ A: runner(0), B: runner(1) }, { matchesPerPairing: 2 });
  const id = await contest.start();
  const { standings } = await site.finished(id);
  expect(standings).toMatchObject([{ team: 'A', wins: 2 }, { losses: 2 }]);

  const link = await joute(['link'], { env });
  expect(link).toMatchObject(QUIET);
  expect(await joute(['backup', file], { env })).toMatchObject(QUIET);
  expect(await joute(['restore', file, '--force'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('server or worker is using it'),
  });
  await site.post('/contests/walle/teams', { name: 'After the backup' });
  for (const run of [worker, site]) expect(await run.stop()).toMatchObject({ stderr: 'Stopping…\n' });

  expect(await joute(['restore', file, '--force'], { env })).toMatchObject(QUIET);
  const { get } = client((await open(env)).url, link.stdout.trim().split('#')[1]);
  expect(await get('/session')).toMatchObject({ organizer: true });
  expect(await get(`/tournaments/${id}`)).toMatchObject({ standings });
  expect(await get('/contests/walle')).toMatchObject({ schedule: { deadline } });
  expect(await get('/contests/walle/teams')).toMatchObject({ teams: [] });
}

async function expectRefusal(env, pattern, commands = [['serve', '--port', 0], ['worker']]) {
  for (const words of commands) {
    const { code, stderr } = await joute(words, { env });
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(pattern)]]);
  }
}

describe.runIf(hasServers)('the addresses that hosts hand out', () => {
  const tls = openssl ? selfSignedTls() : {};
  let servers;
  let roles = 0;
  beforeAll(async () => {
    servers = await startServers(tls);
  });
  afterAll(() => servers?.stop());

  async function pooled(mode, url, settings) {
    const pooler = await startPooler(url ?? (await servers.newDatabase()), mode, settings);
    onTestFinished(pooler.stop);
    return pooler.url;
  }

  /** A new database, as seen by a new role that does not own it. ROLE and DB stand for their names. */
  async function asGuest(grants = '') {
    const [role, database] = [`guest${++roles}`, `hosted${roles}`];
    const url = await servers.newDatabase(database);
    // PostgreSQL before 15 lets every role create tables in `public`.
    await sql(url, `CREATE ROLE ${role} LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC`);
    await sql(url, grants.replaceAll('ROLE', role).replaceAll('DB', database));
    return url.replace('joute@', `${role}@`);
  }

  test('with ?schema= beside another Joute, ?options=, a name, a DateStyle that is not ISO, and a self-signed certificate', async () => {
    const url = await servers.newDatabase('german');
    await sql(url, `ALTER DATABASE german SET datestyle = 'German, DMY'`);
    const encrypted = openssl ? '&sslmode=require&channel_binding=require' : '';
    await expectWorking(
      `${url}?schema=Class-B&options=-c%20statement_timeout%3D60000&application_name=mine${encrypted}`,
    );
    const other = await open({ DATABASE_URL: `${url}?options=-c%20search_path%3Dpublic` });
    expect(await other.get('/contests')).toMatchObject({ contests: [{ slug: 'walle' }] });
    expect(await schemasOf(url, 'Contest')).toEqual(['Class-B', 'public']);
    expect(await schemasOf(url, 'job')).toEqual(['bullmq', 'bullmq_Class_B']);
  });

  test('tables that are in public stay in use, whatever schema is named or made later', async () => {
    const url = await servers.newDatabase();
    await migrate(url);
    await sql(url, 'CREATE SCHEMA joute');
    await open({ DATABASE_URL: url });
    const named = await open({ DATABASE_URL: `${url}?schema=other` });
    await named.printed(/names the schema other, but Joute's tables are already in public/, 'stderr');
    expect(await schemasOf(url, 'Contest')).toEqual(['public']);
  });

  test('with a schema named after a role that owns nothing else', async () => {
    const url = await asGuest('CREATE SCHEMA ROLE AUTHORIZATION ROLE');
    await expectRefusal({ DATABASE_URL: url }, /GRANT CREATE ON DATABASE hosted\d+ TO guest.*REDIS_URL/);
    await expectWorking(url, servers.env.REDIS_URL);
  });

  test("the tables that an earlier Joute left in the role's schema are taken up", async () => {
    const url = await servers.newDatabase();
    await sql(url, 'CREATE SCHEMA joute');
    await migrateAsReleased(url);
    expect(await (await open({ DATABASE_URL: url })).get('/contests/walle')).toMatchObject({ slug: 'walle' });
    expect(await schemasOf(url, 'joute_migrations')).toEqual(['joute']);
  });

  test('a role that does not own the database is told which grants it needs, and they are enough, through PgBouncer in session mode too', async () => {
    const url = await asGuest();
    const asOwner = url.replace(/guest\d+@/, 'joute@');
    await expectRefusal({ DATABASE_URL: `${url}?schema=mine` }, /CREATE SCHEMA mine AUTHORIZATION guest/, [
      ['serve', '--port', 0],
    ]);
    for (const cause of ['may not create tables in the schema public', "may not create the queue's schema"]) {
      const { code, stderr } = await joute(['serve', '--port', 0], { env: { DATABASE_URL: url } });
      expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
      await sql(asOwner, /"(GRANT .*)"/.exec(stderr)[1]);
    }
    await expectWorking(pgbouncer ? await pooled('session', url) : url);
  });

  test('a role that owns the tables, and may no longer create any, needs that right only for an upgrade', async () => {
    const url = await asGuest('GRANT CREATE ON SCHEMA public TO ROLE');
    await migrateAsReleased(url);
    const asOwner = url.replace(/guest\d+@/, 'joute@');
    const revoke = () => sql(asOwner, `REVOKE CREATE ON SCHEMA public FROM ${new URL(url).username}`);
    await revoke();
    const { code, stderr } = await joute(['serve', '--port', 0], {
      env: { ...servers.env, DATABASE_URL: url },
    });
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining('may not create tables in the schema public'),
    ]);
    await sql(asOwner, /"(GRANT .*)"/.exec(stderr)[1]);
    await migrate(url);
    await revoke();
    const site = await open({ ...servers.env, DATABASE_URL: url });
    expect(await site.get('/contests/walle')).toMatchObject({ slug: 'walle' });
  });

  test.runIf(pgbouncer)('start-up options that PgBouncer refuses are named as the cause', async () => {
    const DATABASE_URL = `${await pooled('session')}?options=-c%20work_mem%3D8MB`;
    await expectRefusal({ DATABASE_URL }, /unsupported startup parameter.*ALTER ROLE/);
  });

  describe.runIf(openssl)('with a self-signed certificate', () => {
    const isEncrypted = async (url) =>
      (await sql(url, 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()'))[0].ssl;

    test('each mode encrypts, and checks what it promises to check', async () => {
      const byNumber = servers.env.DATABASE_URL;
      const byName = byNumber.replace('127.0.0.1', 'localhost');
      const trusted = `sslrootcert=${tls.ssl_cert_file}`;
      for (const url of [
        `${byNumber}?sslmode=require`,
        `${byNumber}?sslmode=prefer`,
        `${byNumber}?sslmode=no-verify`,
        `${byNumber}?sslmode=require&uselibpqcompat=true`,
        `${byNumber}?sslmode=verify-ca&${trusted}`,
        `${byName}?sslmode=verify-full&${trusted}`,
      ])
        expect(await isEncrypted(url), url).toBe(true);
      for (const databaseUrl of [
        `${byName}?sslmode=verify-full`,
        `${byName}?sslrootcert=system`,
        `${byName}?sslmode=require&sslrootcert=system`,
        `${byName}?sslmode=require&sslrootcert=${selfSignedTls().ssl_cert_file}`,
      ])
        await expect(reachServices({ databaseUrl }), databaseUrl).rejects.toThrow(
          /self.signed.*sslrootcert=FILE/,
        );
    });
  });

  describe.runIf(pgbouncer)('through PgBouncer', () => {
    test('transaction mode works with Redis, and leaves no lock behind', async () => {
      const direct = await servers.newDatabase('turns');
      await sql(direct, `ALTER DATABASE turns SET datestyle = 'SQL, DMY'`);
      const url = await pooled('transaction', direct, ['server_round_robin = 1']);
      await expectWorking(url, servers.env.REDIS_URL);
      expect(await sql(direct, `SELECT 1 FROM pg_locks WHERE locktype = 'advisory'`)).toEqual([]);
    });

    test.each([0, 1])('what cannot work is refused, with server_round_robin = %i', async (order) => {
      const url = await pooled('transaction', null, [`server_round_robin = ${order}`]);
      await Promise.all([1, 2, 3].map(() => sql(url, 'SELECT pg_sleep(0.2)')));
      await expectRefusal({ DATABASE_URL: `${url}?schema=mine` }, /transaction mode.*schema mine/, [
        ['worker'],
      ]);
      await expectRefusal({ DATABASE_URL: url }, /transaction mode.*session mode, or set REDIS_URL/);
      await expectRefusal({ DATABASE_URL: `${url}?sslmode=require` }, /sslmode=disable/, [['link']]);
    });
  });
});
