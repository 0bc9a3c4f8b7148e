import { expect, onTestFinished, test } from 'vitest';
import { startEmbedded } from '#store/embedded/embedded.ts';
import { emptyData, joute, migratedData } from '../support/joute.ts';
import { hasServers } from '../support/programs.ts';
import {
  answersIn,
  expectSameAnswers,
  loadDump,
  RELEASE,
  SECOND_RELEASE,
  serveReleased,
} from '../support/released.ts';
import { startServers } from '../support/servers.ts';

test('the first backup restores with the same answers, and its unfinished work goes on', async () => {
  const data = emptyData();
  expect(await joute(['restore', `${RELEASE}/backup.joute`, '--data', data])).toMatchObject({ code: 0 });
  const idle = await serveReleased({ data });
  await expectSameAnswers(idle, `${RELEASE}/answers.json`);
  await idle.stop();

  const site = await serveReleased({ data, jobs: 2 });
  const [friday, paused] = (await site.get('/contests/pebbles/tournaments')).tournaments;
  await site.post(`/tournaments/${paused.id}/resume`);
  for (const { id } of [paused, friday]) expect(await site.finished(id)).toMatchObject({ matchesDone: 12 });

  const { Lynx } = answersIn(`${RELEASE}/answers.json`).tokens;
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

test('the second backup restores with the same answers, and its unfinished work goes on', async () => {
  const data = migratedData();
  expect(await joute(['restore', `${SECOND_RELEASE}/backup.joute`, '--data', data])).toMatchObject({
    code: 0,
  });
  const idle = await serveReleased({ data });
  await expectSameAnswers(idle, `${SECOND_RELEASE}/answers.json`);
  await idle.stop();

  const site = await serveReleased({ data, jobs: 2 });
  const { Lynx, Élans } = answersIn(`${SECOND_RELEASE}/answers.json`).tokens;
  const [paused] = (await site.get('/contests/poker/tournaments')).tournaments;
  await site.post(`/tournaments/${paused.id}/resume`);
  expect(await site.finished(paused.id)).toMatchObject({ matchesDone: 6 });
  const [project] = (await site.get('/contests/class/submissions', Élans)).submissions;
  expect(await site.verdict(project.id)).toMatchObject({ status: 'accepted' });

  const [{ key }] = (await site.get('/contests/poker/friendlies?purpose=human', Lynx)).friendlies;
  const { view, record } = await site.get(`/friendlies/${key}`, Lynx);
  await site.post(`/friendlies/${key}/moves`, { move: view.legalMoves[0], turn: record.moves.length }, Lynx);
  await site.until(`/friendlies/${key}`, {
    status: expect.stringMatching(/open|finished/),
    record: { moves: expect.toSatisfy(({ length }) => length > record.moves.length) },
  });

  const [cup] = (await site.get('/contests/class/tournaments')).tournaments;
  await site.post(`/tournaments/${cup.id}/reveal`, { places: 4 });
  expect(await site.get(`/tournaments/${cup.id}`, null)).toMatchObject({ standings: { length: 4 } });

  // The stored projects, Python files and reference still play, and so does the team that signed itself up.
  const again = await site.post('/contests/class/tournaments', { kind: 'saturday' });
  expect((await site.finished(again.id)).standings.map(({ team }) => team)).toContain('Renards');
  for (const { reason } of await site.matches(again.id)) expect(['line', 'full-board']).toContain(reason);
});

test.each([RELEASE, SECOND_RELEASE])('embedded database %$ is migrated in place', async (release) => {
  const data = emptyData();
  const embedded = await startEmbedded(data);
  await loadDump(embedded.url, `${release}/database.sql`).finally(() => embedded.close());
  await expectSameAnswers(await serveReleased({ data }), `${release}/answers.json`);
});

test.runIf(hasServers).each([
  ['UTC', `${RELEASE}/`],
  ['Europe/Paris', `${RELEASE}/paris-`],
  ['UTC', `${SECOND_RELEASE}/`],
])('PostgreSQL database %$, in %s, is migrated in place', async (timeZone, prefix) => {
  const servers = await startServers({ timezone: timeZone });
  onTestFinished(servers.stop);
  await loadDump(servers.env.DATABASE_URL, `${prefix}database.sql`);
  await expectSameAnswers(await serveReleased({ env: servers.env }), `${prefix}answers.json`);
});
