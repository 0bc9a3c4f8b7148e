import { readFileSync } from 'node:fs';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { sharedPostgresBackend } from '#store/connection/queue-connection.ts';
import { openDatabase } from '#store/database.ts';
import { isOutage } from '#store/outage.ts';
import { refusal } from '../support/client.ts';
import { serve } from '../support/joute.ts';
import { isLinux } from '../support/processes.ts';
import { startServers } from '../support/servers.ts';
import { runner } from '../support/strategies.ts';

let servers;
let site;
/** It is not a superuser's, for whom PostgreSQL keeps a few connections. */
let url;
let ownersUrl;
const asOwner = async (sql) =>
  (await withClient(servers.env.DATABASE_URL, (client) => client.query(sql))).rows;
const inClass = async (sql) => (await withClient(ownersUrl, (client) => client.query(sql))).rows;
const backendOf = (db) => db.$queryRaw`SELECT pg_backend_pid() AS id`;
const failureOf = (work) =>
  work.then(
    () => expect.unreachable(),
    (error) => error,
  );

beforeAll(async () => {
  servers = await startServers({ max_connections: 40 });
  await asOwner('CREATE ROLE teacher LOGIN');
  await asOwner('CREATE DATABASE class OWNER teacher');
  url = servers.env.DATABASE_URL.replace('joute@', 'teacher@').replace(/postgres$/, 'class');
  ownersUrl = url.replace('teacher@', 'joute@');
  site = await serve({ env: { DATABASE_URL: url }, words: ['--jobs', 4] });
  await site.until('/queue', { workers: { length: 1 } });
});
afterAll(async () => {
  await site?.stop('SIGKILL');
  await servers?.stop();
});

/** As another program would, until the end of the test. */
async function takeEveryConnection() {
  const clients = [];
  onTestFinished(() => Promise.all(clients.map((client) => client.end())));
  for (;;) {
    const client = new pg.Client(url);
    const error = await client.connect().then(
      () => void clients.push(client),
      (refused) => refused,
    );
    if (error) return expect(error.code).toBe('53300');
  }
}

test('with no connection left, a rush of requests is answered and a tournament is played', async () => {
  await takeEveryConnection();
  const answers = await Promise.all(
    Array.from({ length: 60 }, (_, index) =>
      index % 2 === 0
        ? site.call('GET', '/contests/walle/overview')
        : site.call('POST', '/contests/walle/teams', { body: { name: `Team ${index}` } }),
    ),
  );
  expect(answers.filter(({ status }) => status >= 300).map(refusal)).toEqual([]);
  const { start } = await site.contest({ A: runner(0), B: runner(1) });
  expect(await site.finished(await start())).toMatchObject({ standings: [{ wins: 10 }, { losses: 10 }] });
  expect(site.stderr).toBe('');
});

test('a busy worker of many jobs has three connections, and a busy server nine', async () => {
  const { slug, start } = await site.contest({ A: runner(0), B: runner(1) }, { matchesPerPairing: 40 });
  const id = await start();
  const peaks = {};
  for (let status; status !== 'finished'; ) {
    await Promise.all(Array.from({ length: 12 }, () => site.get(`/contests/${slug}/overview`)));
    ({ status } = await site.get(`/tournaments/${id}`));
    const rows = await asOwner(`SELECT application_name AS name, count(*)::int FROM pg_stat_activity
      WHERE usename = 'teacher' GROUP BY 1`);
    for (const { name, count } of rows) peaks[name] = Math.max(peaks[name] ?? 0, count);
  }
  // The embedded database tells by these names whose commits need not wait for the disk.
  // Of the queue's two, one is the server's.
  expect(peaks).toEqual({
    joute: expect.toSatisfy((count) => count <= 8),
    'joute-worker': 2,
    'joute-queue': 2,
  });
});

test('while its results wait for a series, a worker says that it is here, renews its locks and starts a check', async () => {
  // Two matches are enough to take both connections, and leave a core for the check.
  const { start } = await site.contest({ A: runner(0), B: runner(1) }, { matchesPerPairing: 2 });
  const { teams } = await site.contest({ Late: null });
  // The series is held from its first result on.
  await inClass(`CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
    CREATE TRIGGER hold BEFORE UPDATE ON "Series" FOR EACH ROW WHEN (NEW."matchesDone" > OLD."matchesDone") EXECUTE FUNCTION hold()`);
  const { id, check } = await withClient(ownersUrl, async (holder) => {
    await holder.query('SELECT pg_advisory_lock(1)');
    const id = await start();
    await expect
      .poll(() => asOwner(`SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory'`))
      .toHaveLength(1);
    const [{ now }] = await inClass('SELECT now()::text');
    for (const renewed of [
      `"Worker" WHERE "seenAt" > ('${now}'::timestamptz + interval '2 s') AT TIME ZONE 'UTC'`,
      `bullmq.job WHERE locked_until_ms > 1000 * extract(epoch FROM '${now}'::timestamptz + interval '16 s')`,
    ])
      await expect.poll(() => inClass(`SELECT 1 FROM ${renewed} LIMIT 1`)).toHaveLength(1);
    const upload = await site.upload(teams.Late, runner(2));
    await expect
      .poll(() => inClass(`SELECT attempts FROM "Task" WHERE "submissionId" = ${upload}`))
      .toEqual([{ attempts: 1 }]);
    return { id, check: upload };
  });
  expect(await site.verdict(check)).toMatchObject({ status: 'accepted' });
  expect(await site.finished(id)).toMatchObject({ matchesDone: 2 });
  expect(site.stderr).toBe('');
});

test('queues that share a connection are each woken, after its loss too, and it lasts until the last is closed', async () => {
  const factory = sharedPostgresBackend(servers.env.DATABASE_URL, 'public');
  const backends = ['first', 'second'].map((name) => factory(name, { connection: {} }).on('error', () => {}));
  const shared = `FROM pg_stat_activity WHERE datname = 'postgres' AND application_name = 'joute-queue'`;
  async function expectWoken(backend) {
    let woken;
    // As a BullMQ `Worker` does, but without looking for jobs every few seconds.
    void (async () => {
      while (!woken) woken = await backend.waitForJob(3600);
    })();
    const notify = () => asOwner(`NOTIFY bullmq_jobs, '${backend.qualifiedName}'`);
    await expect.poll(() => notify().then(() => woken?.member)).toBe(backend.qualifiedName);
    await backend.getCounts(['waiting']);
  }
  await Promise.all(backends.map(expectWoken));
  const interrupted = backends.map((backend) => backend.waitForJob(3600));
  await backends[0].getCounts(['waiting']);
  expect(await asOwner(`SELECT pg_terminate_backend(pid, 60000) ${shared}`)).toHaveLength(1);
  expect(await Promise.all(interrupted)).toEqual([null, null]);
  await Promise.all(backends.map(expectWoken));

  await backends[0].close();
  await expectWoken(backends[1]);
  await backends[1].close();
  await expect.poll(() => asOwner(`SELECT 1 ${shared}`)).toEqual([]);
});

test.runIf(isLinux)(
  'idle connections are probed within seconds, so that no router forgets them',
  async () => {
    const clients = await asOwner(`SELECT client_port FROM pg_stat_activity WHERE usename = 'teacher'`);
    const hex = (port) => Number(port).toString(16).toUpperCase().padStart(4, '0');
    /** Timer 2 is the keep-alive, and counts hundredths of a second. */
    const secondsToProbe = ({ client_port }) => {
      const line = new RegExp(`:${hex(client_port)} \\w+:${hex(new URL(url).port)} 01 \\S+ 02:(\\w+)`);
      return Number.parseInt(line.exec(readFileSync('/proc/net/tcp', 'utf8'))?.[1], 16) / 100;
    };
    // A connection with a query under way shows another timer.
    const waits = clients.map(secondsToProbe).filter(Number.isFinite);
    expect(waits).not.toEqual([]);
    expect(Math.max(...waits)).toBeLessThanOrEqual(10);
  },
);

test('a wrong query is no outage, and does not cost its connection', async () => {
  const db = openDatabase(url);
  onTestFinished(() => db.$disconnect());
  const before = await backendOf(db);
  expect(isOutage(await failureOf(db.$queryRaw`SELECT 1 / 0`))).toBe(false);
  expect(
    isOutage(await failureOf(db.organizerToken.createMany({ data: [{ hash: 'a' }, { hash: 'a' }] }))),
  ).toBe(false);
  expect(await backendOf(db)).toEqual(before);
  for (const other of [new Error('a bug'), 'text', null, undefined]) expect(isOutage(other)).toBe(false);
});

async function expectAskedToRetry() {
  const answers = await Promise.all([
    site.call('GET', '/contests', { token: null }),
    site.call('GET', '/queue'),
    site.call('POST', '/contests/walle/teams', { body: { name: 'Late' } }),
  ]);
  for (const answer of answers)
    expect([...refusal(answer), answer.headers.get('Retry-After')]).toEqual([503, 'server-error', '5']);
}

/** Of a plain query, a raw one and a transaction, which Prisma each wraps in its own way. */
async function failuresOf(db) {
  const kinds = [db.contest.count(), db.$queryRaw`SELECT 1`, db.$transaction((tx) => tx.contest.count())];
  return (await Promise.all(kinds.map(failureOf))).map((error) => isOutage(error) || error);
}

test('a server that has lost its connections and gets no other answers 503, and recovers', async () => {
  const db = openDatabase(url);
  onTestFinished(() => db.$disconnect());
  const idle = openDatabase(servers.env.DATABASE_URL);
  onTestFinished(() => idle.$disconnect());
  const kept = await backendOf(idle);
  await asOwner('ALTER ROLE teacher CONNECTION LIMIT 0');
  await asOwner(`SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename = 'teacher'`);
  const [failures] = await Promise.all([failuresOf(db), expectAskedToRetry()]);
  expect(failures).toEqual([true, true, true]);
  // That wait is longer than pg keeps an idle connection by default.
  expect(await backendOf(idle)).toEqual(kept);

  const waiting = site.call('GET', '/contests');
  await asOwner('ALTER ROLE teacher CONNECTION LIMIT -1');
  expect((await waiting).status).toBe(200);
});

test('a database that stops in the middle of a query, or has stopped, is an outage', async () => {
  const db = openDatabase(url);
  onTestFinished(() => db.$disconnect());
  const sleep = (client) => client.$executeRaw`SELECT pg_sleep(100)`;
  const cut = [sleep(db), db.$transaction(sleep)].map(failureOf);
  await expect
    .poll(() => asOwner(`SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'`))
    .toHaveLength(2);
  await servers.postgres.stop('SIGINT');
  expect((await Promise.all(cut)).map((error) => isOutage(error) || error)).toEqual([true, true]);
  expect(await failuresOf(db)).toEqual([true, true, true]);
  await expectAskedToRetry();
});
