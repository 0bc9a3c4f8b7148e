import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { queryObjects } from 'node:v8';
import { protocol } from '@electric-sql/pglite';
import { expect, onTestFinished, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { openDatabase } from '#store/database.ts';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { joute, migratedData, serve } from '../support/joute.ts';
import { SECOND_RELEASE } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';

test('the embedded database vacuums its tables, and deletes its old log files', async () => {
  const data = migratedData();
  const { url, close } = await startEmbedded(data);
  onTestFinished(close);
  const sql = (query) => withClient(url, async (client) => (await client.query(query)).rows);
  const logFiles = () =>
    readdirSync(join(data, 'postgres/pg_wal')).filter((name) => /^[\dA-F]{24}$/.test(name));

  await withClient(url, async (client) => {
    await client.query(
      `BEGIN; CREATE TABLE churn AS SELECT repeat('x', 1500) FROM generate_series(1, 100000)`,
    );
    expect(logFiles().length).toBeGreaterThan(8);
    await client.query('DELETE FROM churn; COMMIT');
  });
  await expect.poll(() => sql(`SELECT pg_relation_size('churn')::int AS bytes`)).toEqual([{ bytes: 0 }]);
  await expect.poll(() => logFiles().length).toBeLessThanOrEqual(5);
});

test('the embedded database does not keep the rows that it has sent', async () => {
  const { url, close } = await startEmbedded(migratedData());
  onTestFinished(close);
  const rowsKept = () => queryObjects(protocol.messages.DataRowMessage, { format: 'count' });
  const before = rowsKept();
  const { rowCount } = await withClient(url, (client) => client.query('SELECT generate_series(1, 1000)'));
  expect(rowCount).toBe(1000);
  expect(rowsKept()).toBeLessThanOrEqual(before);
});

test("a worker's commits do not wait for the disk, and reach it even if nobody reads them", async () => {
  const { url, close } = await startEmbedded(migratedData());
  const [worker, server] = [openDatabase(url, { isWorker: true }), openDatabase(url)];
  onTestFinished(() => Promise.all([worker.$disconnect(), server.$disconnect()]).then(close));
  const waits = async (db) => (await db.$queryRaw`SHOW synchronous_commit`)[0].synchronous_commit;
  expect([await waits(worker), await waits(server), await waits(worker)]).toEqual(['off', 'on', 'off']);

  const [{ written }] = await worker.$queryRaw`
    INSERT INTO "OrganizerToken" (hash) VALUES ('a') RETURNING pg_current_wal_insert_lsn()::text AS written`;
  await expect
    .poll(() => worker.$queryRaw`SELECT pg_current_wal_flush_lsn() > ${written}::text::pg_lsn AS flushed`)
    .toEqual([{ flushed: true }]);
});

test('a start names the tournaments whose results are not as many as were counted', async () => {
  const data = migratedData();
  expect(await joute(['restore', `${SECOND_RELEASE}/backup.joute`, '--data', data])).toMatchObject({
    code: 0,
  });
  const { url, close } = await startEmbedded(data);
  const seriesOf = (tournament) => `(SELECT "seriesId" FROM "Tournament" WHERE id = ${tournament})`;
  await withClient(url, (client) =>
    client.query(`DELETE FROM "Match" WHERE "seriesId" = ${seriesOf(3)} AND "finishOrder" > 13;
      UPDATE "Series" SET "matchesDone" = 4 WHERE id = ${seriesOf(6)}`),
  ).finally(close);

  const site = await serve({ data, words: ['--jobs', 0] });
  onTestFinished(() => site.stop());
  await site.printed(/tournament 3 of the contest class counted 30 results, and 13 are stored/, 'stderr');
  const lost = { contest: 'class', tournament: 3, counted: 30, stored: 13 };
  const uncounted = { contest: 'poker', tournament: 6, counted: 4, stored: 6 };
  expect((await site.get('/queue')).miscounts).toEqual([lost, uncounted]);
  await site.call('DELETE', '/contests/class?confirm=class');
  expect((await site.get('/queue')).miscounts).toEqual([uncounted]);
});

test.each([
  ['17', /PostgreSQL 17.*"joute backup FILE" with the Joute that made it, then "joute restore/],
  ['99', /PostgreSQL 99.*Update this Joute/],
])('a data folder from PostgreSQL %s is left alone, and the way out is given', async (major, advice) => {
  const data = scratch();
  mkdirSync(join(data, 'postgres'));
  writeFileSync(join(data, 'postgres/PG_VERSION'), `${major}\n`);
  for (const words of [['serve', '--port', 0], ['link']]) {
    expect(await joute([...words, '--data', data])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(advice),
    });
  }
  expect(readdirSync(join(data, 'postgres'))).toEqual(['PG_VERSION']);
});
