// What a visitor or a team asks for must not stop the site, or show what is hidden.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { ROUTES } from '#api/routes.ts';
import { LIMITS } from '#core/limits.ts';
import { serve } from '../support/joute.ts';
import { beginUpload } from '../support/slow-upload.ts';
import { runner } from '../support/strategies.ts';
import { openStream } from '../support/streams.ts';

let site;
beforeAll(async () => {
  site = await serve();
});
afterEach(() => expect(site.stderr).toBe(''));
afterAll(() => site.stop());

const FIRST = 'export const decidePlay = (state: any) => state.legalMoves()[0];';
const metric = async (name) => Number(new RegExp(`^${name} (.*)`, 'm').exec(await site.get('/metrics'))[1]);

test('a leaderboard stays open through a knockout and its reveal', async () => {
  const entries = Object.fromEntries([...'ABCDE'].map((name, waits) => [name, runner(waits)]));
  const { slug, start } = await site.contest(entries, { matchesPerPairing: 2, openings: 'none' });
  await site.patch(`/contests/${slug}/stages/saturday`, { format: 'knockout', sealed: true });
  const stream = await openStream(site, `/contests/${slug}/events?changes=1`);
  const { id } = await site.finished(await start('saturday'));
  await expect.poll(() => stream.text).toContain('finished');
  for (let places = 1; places <= 4; places += 3) {
    const before = stream.text.length;
    await site.post(`/tournaments/${id}/reveal`, { places });
    await expect.poll(() => stream.text.slice(before)).toContain('event:tournament');
  }
  expect(stream.isOpen).toBe(true);
  stream.close();
});

test('before a contest opens, no public route names its game or a result, and open streams end', async () => {
  const { slug, teams, start } = await site.contest(
    { A: FIRST, B: FIRST },
    { matchesPerPairing: 1, practice: true, moveMs: 50 },
    'tictactoe',
  );
  const { id } = await site.finished(await start('saturday'));
  const { key } = await site.post(`/contests/${slug}/human-matches`, { opponent: 'random' }, teams.A.token);
  const ids = {
    contests: slug,
    tournaments: id,
    matches: (await site.matches(id))[0].id,
    submissions: teams.A.submission,
    friendlies: key,
    games: 'tictactoe',
  };
  const open = await openStream(site, `/tournaments/${id}/events`);
  await site.patch(`/contests/${slug}`, { schedule: { opening: '2999-01-01T00:00' } });
  await expect.poll(() => open.isOpen).toBe(false);

  const routes = Object.entries(ROUTES).filter(
    ([name, { who }]) => name.startsWith('GET') && who !== 'organizer',
  );
  for (const [name, { hidden }] of routes.filter(([each]) => !/openapi|kit/.test(each))) {
    const path = `${name.slice(4).replace(/(\w+)\/:\w+/, (_, kind) => `${kind}/${ids[kind]}`)}?a=1&purpose=try`;
    for (const token of [undefined, teams.A.token]) {
      const answer = await openStream(site, path, { token });
      await expect.poll(() => !answer.isOpen || answer.text.includes('event:tournament')).toBe(true);
      answer.close();
      if (hidden === 'refused') expect.soft([401, 403], name).toContain(answer.status);
      expect.soft(answer.text, name).not.toMatch(/tictactoe|wins|"rank"|matchesDone|rank,|team,/);
    }
  }
  await site.call('DELETE', `/contests/${slug}?confirm=${slug}`);
});

test('streams for tournaments that do not exist share one feed, and one address cannot hold them all', async () => {
  const { slug, teams } = await site.contest({ A: null });
  const streams = [];
  while (streams.length < LIMITS.eventStreams) {
    const path = (index) => `/contests/${slug}/events?show=${1000 + streams.length + index}`;
    streams.push(
      ...(await Promise.all(Array.from({ length: 100 }, (_, index) => openStream(site, path(index))))),
    );
  }
  expect(await metric('joute_event_feeds')).toBe(1);
  expect((await openStream(site, `/contests/${slug}/events`)).status).toBe(429);
  streams.push(await openStream(site, `/contests/${slug}/events`, { token: teams.A.token }));
  expect(streams.at(-1).status).toBe(200);
  await expect.poll(() => streams.filter(({ isOpen }) => !isOpen).length).toBe(1);
  for (const stream of streams) stream.close();
});

test.runIf(process.platform === 'linux')(
  "a practice report does not load its matches' logs for each reader",
  async () => {
    const printing = `export function decidePlay(state: any) {
    console.log(Array.from({ length: 400 }, () => Math.random().toString(36).slice(2)).join(''));
    return state.legalMoves().find((move: string) => move !== 'fold');
  }`;
    const { slug, teams } = await site.contest({ A: printing }, { practice: true, moveMs: 100 }, 'leduc');
    await site.verdict(teams.A.submission);
    const path = `/submissions/${await site.upload(teams.A, `${printing}\n`)}/practice`;
    await site.until(path, { comparison: expect.anything() });
    const children = readFileSync(`/proc/${site.child.pid}/task/${site.child.pid}/children`, 'utf8');
    const server = children
      .split(' ')
      .find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('server.js'));
    const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${server}/io`, 'utf8'))[1]);
    const before = bytesRead();
    const reports = await Promise.all(Array.from({ length: 40 }, () => site.get(path, teams.A.token)));
    expect(reports[39].comparison.distinct).toBeGreaterThan(0);
    // One of its records is larger than a reader's whole share of this.
    expect(bytesRead() - before).toBeLessThan(40 * 200_000);
    // Its ladder would otherwise be played all through the next tests.
    await site.call('DELETE', `/contests/${slug}?confirm=${slug}`);
  },
);

test('endless nesting, and text that the database cannot hold, are refused', async () => {
  const { slug, teams } = await site.contest({ A: null });
  const nested = `{"settings":{"rules":{"walls":${'['.repeat(30_000)}${']'.repeat(30_000)}}}}`;
  const send = (method, path, body, token = site.token) =>
    fetch(`${site.url}/api/v1${path}`, {
      method,
      body,
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    });
  const answers = [
    await send('PATCH', `/contests/${slug}`, nested),
    await send('PATCH', `/contests/${slug}/stages/friday`, nested),
    await send('POST', `/contests/${slug}/human-matches`, nested, teams.A.token),
    await send('PATCH', `/contests/${slug}`, '{"settings":{"rules":{"a\\u0000":"\\ud800"}}}'),
    await send('POST', `/contests/${slug}/teams`, '{"name":"A \\ud800"}'),
    await send('GET', `/contests/${slug}/forecast?stage=a%00b`),
  ];
  expect(answers.map(({ status }) => status)).toEqual(Array(answers.length).fill(400));
  expect((await site.call('GET', '/friendlies/a%00b', { token: null })).status).toBe(404);
});

test('stalled uploads and unread answers are taken from whoever holds them, and keep nobody out', async () => {
  const { slug, teams } = await site.contest({ Honest: null });
  const signUp = async (name) => ({ ...(await site.post(`/contests/${slug}/teams`, { name }, null)), slug });
  const hogs = [];
  while (hogs.length * 25 < LIMITS.uploadsAtOnce) hogs.push(await signUp(`Hog ${hogs.length}`));
  const sockets = [];
  const begin = ({ token }, line, more) => {
    const socket = connect(site.port, '127.0.0.1').on('error', () => {});
    socket.write(`${line} HTTP/1.1\r\nHost: joute\r\nAuthorization: Bearer ${token}\r\n${more}\r\n`);
    sockets.push(socket);
    return socket;
  };
  const stall = (hog) => {
    const form = 'Content-Type: multipart/form-data; boundary=cut\r\nContent-Length: 999\r\n';
    return begin(hog, `POST /api/v1/contests/${slug}/submissions`, form).resume();
  };
  const stalled = [...hogs.flatMap((hog) => Array.from({ length: 25 }, () => stall(hog))), stall(hogs[0])];
  await expect.poll(() => stalled.filter((socket) => socket.closed).length).toBe(1);
  const honest = await beginUpload(site, teams.Honest, runner());
  expect((await honest.finish()).status).toBe(202);

  // In JSON, each of these bytes takes six.
  const large = await site.upload(hogs[1], '\x01'.repeat(1_040_000));
  const count = Math.ceil(LIMITS.unreadBytes / 4_000_000);
  const unread = Array.from({ length: count }, () =>
    begin(hogs[1], `GET /api/v1/submissions/${large}/files`, 'Connection: close\r\n'),
  );
  await Promise.all(unread.map((socket) => once(socket, 'readable')));
  expect((await site.call('GET', `/contests/${slug}`, { token: null })).status).toBe(200);
  const sizes = await Promise.all(
    unread.map((socket) =>
      buffer(socket).then(
        ({ length }) => length,
        () => 0,
      ),
    ),
  );
  const whole = sizes.filter((size) => size > 6_240_000).length;
  expect(whole).toBeGreaterThan(0);
  expect(whole * 6_240_000).toBeLessThanOrEqual(1.1 * LIMITS.unreadBytes);
  for (const socket of sockets) socket.destroy();
});
