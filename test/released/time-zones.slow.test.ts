import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { joute, migratedData } from '../support/joute.ts';
import { hasServers } from '../support/programs.ts';
import { expectSameAnswers, loadDump, RELEASE, serveReleased } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';
import { startServers } from '../support/servers.ts';

const OLD_BACKUP = `${RELEASE}/paris-backup.joute`;
const QUIET = { code: 0, stderr: '' };

test('an old backup from Paris needs --time-zone, and says so', async () => {
  const data = migratedData();
  const restore = (...words) => joute(['restore', OLD_BACKUP, '--data', data, '--force', ...words]);
  expect(await restore()).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/UTC was assumed.*--time-zone/),
  });
  expect(await restore('--time-zone', 'UTC+2')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no time zone named UTC+2'),
  });
  expect(await restore('--time-zone', 'Europe/Paris')).toMatchObject(QUIET);
  await expectSameAnswers(await serveReleased({ data }), `${RELEASE}/paris-answers.json`);
});

describe.runIf(hasServers)('on a PostgreSQL server in Paris', () => {
  let servers;
  beforeAll(async () => {
    servers = await startServers({ timezone: 'Europe/Paris' });
  });
  afterAll(() => servers?.stop());
  const newDatabase = async () => ({ DATABASE_URL: await servers.newDatabase() });

  test('an old backup from UTC keeps its times', async () => {
    const env = await newDatabase();
    expect(await joute(['restore', `${RELEASE}/backup.joute`], { env })).toMatchObject({ code: 0 });
    await expectSameAnswers(await serveReleased({ env }), `${RELEASE}/answers.json`);
  });

  test('the backup of a database that is not yet migrated records its zone', async () => {
    const [env, file, data] = [await newDatabase(), join(scratch(), 'backup'), migratedData()];
    await loadDump(env.DATABASE_URL, `${RELEASE}/paris-database.sql`);
    expect(await joute(['backup', file], { env })).toMatchObject(QUIET);
    expect(await joute(['restore', file, '--data', data, '--time-zone', 'Asia/Tokyo'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('--time-zone was not used'),
    });
    await expectSameAnswers(await serveReleased({ data }), `${RELEASE}/paris-answers.json`);
  });
});
