import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { queryObjects } from 'node:v8';
import { protocol } from '@electric-sql/pglite';
import { expect, onTestFinished, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { joute, migratedData } from '../support/joute.ts';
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
