import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { openDatabase } from '#store/database.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { runner, thinking } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase({ words: ['--jobs', 1] });
});
afterAll(() => site.stop());

async function statuses(count, call) {
  const tally = {};
  for (let index = 0; index < count; index++) {
    const { status } = await call(index);
    tally[status] = (tally[status] ?? 0) + 1;
  }
  return tally;
}

test('a file of 1 MB is taken, and one byte more is not', async () => {
  const { teams } = await site.contest({ A: runner().padEnd(2 ** 20) });
  for (const size of [2 ** 20 + 1, 20 * 2 ** 20]) {
    expect(await site.send(teams.A, runner().padEnd(size))).toMatchObject({
      status: 413,
      body: { error: { message: expect.stringContaining('1 MB') } },
    });
  }
  expect(await site.verdict(teams.A.submission)).toMatchObject({ status: 'accepted' });
  expect((await site.get(`/contests/${teams.A.slug}/submissions`, teams.A.token)).submissions).toHaveLength(
    1,
  );
  expect(
    (await site.call('POST', '/session', { body: { token: 'x'.repeat(LIMITS.jsonBytes) } })).status,
  ).toBe(413);
});

test('event streams are bounded, and a closed one frees its place', async () => {
  const { start } = await site.contest({ A: runner(), B: runner() }, { matchesPerPairing: 1 });
  const { id } = await site.finished(await start());
  const streams = [];
  const open = async () => {
    const [response] = await once(
      get(`${site.url}/api/v1/tournaments/${id}/events`, { agent: false }),
      'response',
    );
    streams.push(response.on('error', () => {}));
    return response.statusCode;
  };
  for (let count = 0; count < LIMITS.eventStreams; count += 100) {
    expect(new Set(await Promise.all(Array.from({ length: 100 }, open)))).toEqual(new Set([200]));
  }
  expect(await open()).toBe(429);
  streams[0].destroy();
  await expect.poll(open).toBe(200);
  for (const stream of streams) stream.destroy();
});

test("a team's flood of uploads is bounded, and another team's check goes ahead of it", async () => {
  const { slug, teams } = await site.contest({ Flood: null, Other: null });
  const slow = `${thinking(700)}\n${runner()}`;
  const flood = await Promise.all(
    Array.from({ length: LIMITS.uploadsPerTeamPerMinute + 1 }, () => site.send(teams.Flood, slow)),
  );
  const messages = flood.filter(({ status }) => status === 429).map(({ body }) => body.error.message);
  expect(messages).toContainEqual(expect.stringContaining('20 uploads waiting'));
  expect(messages).toContainEqual(expect.stringContaining('the limit is 30 a minute'));

  expect(await site.verdict(await site.upload(teams.Other, runner()))).toMatchObject({ status: 'accepted' });
  const { submissions } = await site.get(`/contests/${slug}/submissions`, teams.Flood.token);
  expect(submissions.filter(({ status }) => status === 'checking').length).toBeGreaterThan(
    LIMITS.waitingChecksPerTeam / 2,
  );
  // The flood would otherwise be checked all through the next tests.
  await site.call('DELETE', `/contests/${slug}?confirm=${slug}`);
});

test('a room can sign up from one address, but not without end', async () => {
  const { slug } = await site.contest();
  const signUp = (token) => (index) =>
    site.call('POST', `/contests/${slug}/teams`, { token, body: { name: `${token === null} ${index}` } });
  // Twice the limit, in case a minute ends on the way.
  const strangers = await statuses(2 * LIMITS.signUpsPerAddressPerMinute + 1, signUp(null));
  expect(strangers[201]).toBeGreaterThan(150);
  expect(strangers[429]).toBeGreaterThan(0);
  const room = LIMITS.teamsPerContest - strangers[201];
  expect(await statuses(room + 1, signUp(site.token))).toEqual({ 201: room, 409: 1 });
});

test("co-organizers, cards and a team's uploads each end at their limit", async () => {
  const addOrganizer = (index) => site.call('POST', '/organizers', { body: { name: `Lab ${index}` } });
  expect(await statuses(LIMITS.coOrganizers + 1, addOrganizer)).toEqual({ 201: LIMITS.coOrganizers, 409: 1 });
  const { slug, teams } = await site.contest({ A: null });
  const printCards = () => site.call('POST', `/contests/${slug}/cards`);
  expect(await statuses(LIMITS.cardsPerTeam + 1, printCards)).toEqual({ 200: LIMITS.cardsPerTeam, 409: 1 });

  const db = openDatabase(site.databaseUrl);
  await db.$executeRaw`
    INSERT INTO "Submission" ("teamId", "fileName", source, sha256, status)
    SELECT ${teams.A.id}, 'a.ts', '', '', 'rejected' FROM generate_series(2, ${LIMITS.uploadsPerTeam})`;
  await db.$disconnect();
  expect(await statuses(2, () => site.send(teams.A, runner()))).toEqual({ 202: 1, 409: 1 });
});
