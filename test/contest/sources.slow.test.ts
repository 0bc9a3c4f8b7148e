// Stages that take their teams from others, and what happens to them afterwards.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { withClient } from '#store/client.ts';
import { refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const sql = async (text) => withClient(site.databaseUrl, (client) => client.query(text));

test('teams are out of date down the whole chain after a rerun, and not after a disqualification or a withdrawal', async () => {
  const entries = { A: runner(1), B: runner(2), C: runner(3), D: runner(4) };
  const { slug, teams, start } = await site.contest(entries, { matchesPerPairing: 1 });
  const path = `/contests/${slug}`;
  const add = (key, stage, top, deadline) =>
    site.post(`${path}/stages`, { key, name: key, format: 'round-robin', from: { stage, top }, deadline });
  await add('semi', 'friday', 3);
  await add('last', 'semi', 2, '2999-01-01T00:00');
  const runs = [];
  for (const key of ['friday', 'semi', 'last']) runs.push((await site.finished(await start(key))).id);
  const flags = async () =>
    (await site.get(`${path}/tournaments`)).tournaments
      .toReversed()
      .slice(1, 3)
      .map((run) => run.outOfDate);
  const closedFor = async ({ token }) => (await site.get(`${path}/submissions`, token)).closedStages;
  expect(await closedFor(teams.A)).toMatchObject([{ stage: 'last', entry: teams.A.submission }]);
  expect(await closedFor(teams.D)).toBeUndefined();

  await site.patch(`/teams/${teams.B.id}`, { disqualified: 'Copied' });
  expect(await flags()).toEqual([null, null]);

  await site.verdict(await site.upload(teams.D, runner(0)));
  await site.finished(await start('friday'));
  const swap = { in: ['D'], out: ['C'] };
  expect(await flags()).toEqual([swap, { ...swap, stage: 'semi' }]);
  expect((await site.get(`${path}/totals`)).stages.map(({ outOfDate }) => outOfDate)).toEqual([
    false,
    true,
    true,
  ]);

  await site.patch(`/teams/${teams.D.id}`, { withdrawn: true });
  expect(await flags()).toEqual([null, null]);
});

test("any stage's key in a schedule is its start, and another key is refused", async () => {
  const { slug } = await site.contest();
  const path = `/contests/${slug}`;
  await site.post(`${path}/stages`, { key: 'week-1', name: 'Week 1', format: 'swiss' });
  const at = '2999-01-01T10:00:00.000Z';
  const { schedule, stages } = await site.patch(path, { schedule: { 'week-1': at, saturday: at } });
  expect(schedule).toMatchObject({ friday: null, saturday: at, 'week-1': at });
  expect(stages.map(({ startsAt }) => startsAt)).toEqual([null, at, at]);
  expect((await site.patch(path, { schedule })).schedule).toEqual(schedule);
  await site.post(`${path}/stages`, { key: 'search', name: 'Search', format: 'swiss' });
  await site.patch(path, { settings: { search: false } });
  expect((await site.get(`${path}/audit`)).entries[0].subject).toBe('search: true → false');
  const { body } = await site.call('PATCH', path, { body: { schedule: { deadlin: at } } });
  expect(body.error.message).toBe('There is no stage with the key "deadlin".');
});

test('after a new version of the rules, a run that has all its results finishes, and another keeps its reason', async () => {
  const { slug, teams, start } = await site.contest({ A: runner(0), B: runner(1) }, { matchesPerPairing: 1 });
  const done = (await site.finished(await start())).id;
  const [{ id: match }] = await site.matches(done);
  const ofRun = (id) => `id = (SELECT "seriesId" FROM "Tournament" WHERE id = ${id})`;
  await sql(`UPDATE "Series" SET status = 'paused', "gameVersion" = 0 WHERE ${ofRun(done)}`);
  await site.finished(done);

  await sql(
    `UPDATE "Match" SET record = replace(record, '"gameVersion":', '"gameVersion":9') WHERE id = ${match}`,
  );
  const body = { from: { match }, turn: 2, opponent: 'random' };
  const answer = await site.call('POST', `/contests/${slug}/human-matches`, { token: teams.A.token, body });
  expect(refusal(answer)).toEqual([409, 'rules-changed']);

  await site.patch(`/contests/${slug}`, { settings: { matchesPerPairing: 1000 } });
  const long = await start();
  await site.until(`/tournaments/${long}`, { status: 'running' });
  await site.post(`/tournaments/${long}/pause`);
  await sql(`UPDATE "Series" SET reason = 'other-rules', "gameVersion" = 0 WHERE ${ofRun(long)}`);
  expect((await site.post(`/tournaments/${long}/resume`)).said.code).toBe('other-rules');
});
