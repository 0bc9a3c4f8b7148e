import { expect, onTestFinished, test } from 'vitest';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { joute } from '../support/joute.ts';
import { hasServers } from '../support/programs.ts';
import { answersIn, expectSameAnswers, loadDump, RELEASE, serveReleased } from '../support/released.ts';
import { scratch } from '../support/scratch.ts';
import { startServers } from '../support/servers.ts';

test('the backup restores with the same answers, and its unfinished work goes on', async () => {
  const data = scratch();
  expect(await joute(['restore', `${RELEASE}/backup.joute`, '--data', data])).toMatchObject({ code: 0 });
  const idle = await serveReleased({ data });
  await expectSameAnswers(idle, 'answers.json');
  await idle.stop();

  const site = await serveReleased({ data, jobs: 2 });
  const [friday, paused] = (await site.get('/contests/pebbles/tournaments')).tournaments;
  await site.post(`/tournaments/${paused.id}/resume`);
  for (const { id } of [paused, friday]) expect(await site.finished(id)).toMatchObject({ matchesDone: 12 });

  const { Lynx } = answersIn('answers.json').tokens;
  const listed = async (purpose) =>
    (await site.get(`/contests/noughts/friendlies?purpose=${purpose}`, Lynx)).friendlies;
  await site.until(`/friendlies/${(await listed('try'))[0].key}`, { status: 'finished' });
  const open = (await listed('human')).find(({ status }) => status === 'open');
  const { moves } = (await site.get(`/friendlies/${open.key}`)).record;
  await site.post(`/friendlies/${open.key}/moves`, { move: moves[1] === '0' ? '1' : '0', turn: 2 }, Lynx);
  await site.until(`/friendlies/${open.key}`, { status: 'open', record: { moves: { length: 4 } } });

  const [final] = (await site.get('/contests/walle/tournaments')).tournaments;
  await site.post(`/tournaments/${final.id}/reveal`, { places: 4 });
  expect(await site.get(`/tournaments/${final.id}`, null)).toMatchObject({ standings: { length: 4 } });
});

test('an embedded database is migrated in place', async () => {
  const data = scratch();
  const embedded = await startEmbedded(data);
  await loadDump(embedded.url, 'database.sql').finally(() => embedded.close());
  await expectSameAnswers(await serveReleased({ data }), 'answers.json');
});

test.runIf(hasServers).each([
  ['UTC', ''],
  ['Europe/Paris', 'paris-'],
])('a PostgreSQL database in %s is migrated in place', async (timeZone, prefix) => {
  const servers = await startServers({ timezone: timeZone });
  onTestFinished(servers.stop);
  await loadDump(servers.env.DATABASE_URL, `${prefix}database.sql`);
  await expectSameAnswers(await serveReleased({ env: servers.env }), `${prefix}answers.json`);
});
