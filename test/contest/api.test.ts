import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { serve } from '../support/joute.ts';
import { runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serve({ env: { JOUTE_LOG_LEVEL: 'trace' } });
});
afterAll(() => site.stop());

const refusal = (status, message) => ({
  status,
  body: { error: { code: expect.any(String), message: expect.stringContaining(message) } },
});

test('the first start makes a Wall-e contest, open to all', async () => {
  expect((await site.get('/contests', null)).contests[0]).toMatchObject({
    slug: 'walle',
    registrationOpen: true,
    settings: { moveMs: 500, maxTurns: 112, matchesPerPairing: 10 },
  });
  expect((await fetch(`${site.url}/healthz`)).status).toBe(200);
});

test('the starter file is accepted as it is', async () => {
  const { teams } = await site.contest({ A: await site.get('/games/walle/starter', null) });
  expect(await site.verdict(teams.A.submission)).toMatchObject({ status: 'accepted' });
});

describe('teams', () => {
  test('get the lowest free number, even all at once', async () => {
    const { slug } = await site.contest();
    await site.post(`/contests/${slug}/teams`, { name: 'Chosen', number: 2 }, null);
    await Promise.all([...'abc'].map((name) => site.post(`/contests/${slug}/teams`, { name }, null)));
    const { teams } = await site.get(`/contests/${slug}/teams`);
    expect(teams).toEqual(
      [1, 2, 3, 4].map((number) => ({ id: expect.any(Number), number, name: expect.any(String) })),
    );
  });

  test.each([
    [{ name: ' les  ÉLÈVES\u200B' }, 409, 'Another team has that name'],
    [{ name: 'B', number: 1 }, 409, 'Another team has the number 1'],
    [{ name: ' \u200B' }, 400, 'cannot be empty'],
    [{ name: 'a\0b' }, 400, 'control characters'],
    [{ name: 'x'.repeat(LIMITS.nameLength + 1) }, 400, 'at most 60 characters'],
    [{ name: 'B', number: 1.5 }, 400, 'number'],
    [{}, 400, 'A name is needed'],
  ])('%j is refused', async (body, status, message) => {
    const { slug } = await site.contest({ 'Les élèves': null });
    expect(await site.call('POST', `/contests/${slug}/teams`, { body, token: null })).toMatchObject(
      refusal(status, message),
    );
  });

  test('only an organizer adds one once registration is closed, or replaces its token', async () => {
    const { slug } = await site.contest();
    await site.call('PATCH', `/contests/${slug}`, { body: { registrationOpen: false } });
    expect(
      await site.call('POST', `/contests/${slug}/teams`, { body: { name: 'A' }, token: null }),
    ).toMatchObject(refusal(403, 'closed'));
    const team = await site.post(`/contests/${slug}/teams`, { name: 'A' });
    const { token } = await site.post(`/teams/${team.id}/token`);
    expect((await site.get('/session', token)).team.name).toBe('A');
    expect(await site.call('GET', '/session', { token: team.token })).toMatchObject(
      refusal(401, 'not valid'),
    );
  });
});

describe('privacy', () => {
  let contest;
  let outsider;
  let tournament;
  beforeAll(async () => {
    const crashing = runner(
      0,
      'console.log("secret of A"); if (state.history[0] === "i,0,0" && state.idInParty === 1) hiddenName();',
    );
    contest = await site.contest(
      { '=1+1': crashing, B: runner(0, 'console.log("secret of B");') },
      { matchesPerPairing: 2 },
    );
    outsider = (await site.contest({ C: null })).teams.C;
    tournament = await site.finished(await contest.start());
  });

  test('a submission reaches only its team and the organizers', async () => {
    const { '=1+1': owner, B } = contest.teams;
    for (const path of [`/submissions/${owner.submission}`, `/submissions/${owner.submission}/source`]) {
      const answers = await Promise.all(
        [owner.token, site.token, B.token, outsider.token, null].map((token) =>
          site.call('GET', path, { token }),
        ),
      );
      expect(answers.map(({ status }) => status)).toEqual([200, 200, 403, 403, 401]);
    }
    expect(await site.send({ ...outsider, slug: contest.slug }, runner())).toMatchObject(
      refusal(403, 'another contest'),
    );
  });

  test('so do logs and stack traces', async () => {
    const { id } = (await site.matches(tournament.id)).find(({ reason }) => reason === 'crash');
    const seenBy = async (token) =>
      [
        ...new Set(JSON.stringify(await site.get(`/matches/${id}`, token)).match(/secret of .|hiddenName/g)),
      ].sort();
    expect(await seenBy(site.token)).toEqual(['hiddenName', 'secret of A', 'secret of B']);
    expect(await seenBy(contest.teams['=1+1'].token)).toEqual(['hiddenName', 'secret of A']);
    expect(await seenBy(contest.teams.B.token)).toEqual(['secret of B']);
    expect(await seenBy(outsider.token)).toEqual([]);
    expect(await seenBy(null)).toEqual([]);
  });

  test("a team cannot do an organizer's work", async () => {
    const { slug, teams } = contest;
    for (const route of [
      'POST /contests',
      `PATCH /contests/${slug}`,
      `GET /contests/${slug}/overview`,
      `POST /contests/${slug}/tournaments`,
      `POST /tournaments/${tournament.id}/cancel`,
      `POST /teams/${teams.B.id}/token`,
      'POST /matches/1/retry',
      'POST /submissions/1/retry',
    ]) {
      const answers = await Promise.all(
        [teams.B.token, null].map((token) => site.call(...route.split(' '), { token })),
      );
      expect(
        answers.map(({ status }) => status),
        route,
      ).toEqual([403, 401]);
    }
  });

  test('a name is no formula in a spreadsheet, and an upload no page in a browser', async () => {
    expect(await site.get(`/tournaments/${tournament.id}/standings.csv`)).toContain(`,"'=1+1",`);
    const id = await site.upload(contest.teams.B, '<script>alert(1)</script>', 'é.html');
    const { headers } = await site.call('GET', `/submissions/${id}/source`);
    expect(headers.get('Content-Type')).toBe('application/octet-stream');
    expect(headers.get('Content-Disposition')).toMatch(/^attachment/);
    expect((await site.verdict(id)).fileName).toBe('é.html');
  });

  test('a cookie works over plain HTTP, and not for another site', async () => {
    const signIn = await site.call('POST', '/session', { token: null, body: { token: site.token } });
    const cookie = signIn.headers.get('Set-Cookie');
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict$/);
    expect(signIn.headers.get('Content-Security-Policy')).not.toContain('upgrade-insecure-requests');
    const reopen = (headers) =>
      site.call('PATCH', `/contests/${contest.slug}`, {
        token: null,
        body: { registrationOpen: true },
        headers: { Cookie: cookie.split(';')[0], ...headers },
      });
    expect((await reopen({})).status).toBe(403);
    expect((await reopen({ 'X-Joute-Site': '1' })).status).toBe(200);
  });

  test('no token is logged', async () => {
    await fetch(`${site.url}/api/v1/session`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: `{"token":"${site.token}"`,
    });
    expect(site.stderr).toContain('judged');
    for (const token of [site.token, contest.teams.B.token]) expect(site.stderr).not.toContain(token);
  });
});

test.each([
  ['GET', '/tournaments/999999', undefined, 404, 'no such tournament'],
  ['GET', '/tournaments/99999999999999999999/events', undefined, 404, 'no such tournament'],
  ['GET', '/tournaments/999999/events', undefined, 404, 'no such tournament'],
  ['GET', '/matches/abc', undefined, 404, 'no such match'],
  ['GET', '/contests/%00/teams', undefined, 404, 'no such contest'],
  ['GET', '/contests/%zz', undefined, 400, 'cannot be read'],
  ['GET', '/nothing', undefined, 404, 'no such route'],
  ['GET', '/tournaments/1/matches?cursor=x', undefined, 400, 'cursor'],
  ['POST', '/contests', undefined, 400, 'Send a JSON body'],
  ['POST', '/contests', { slug: 'walle', name: 'x', game: 'walle' }, 409, 'already a contest'],
  ['POST', '/contests', { slug: 'x', name: 'x', game: 'go' }, 400, 'no game "go"'],
  ['POST', '/contests', { slug: 'x', name: 'x', game: 'walle', settings: { moveMS: 5 } }, 400, 'moveMS'],
  [
    'POST',
    '/contests',
    { slug: 'x', name: 'x', game: 'walle', settings: { rules: { rows: 99 } } },
    400,
    'from 3 to 25',
  ],
  ['POST', '/contests/walle/tournaments', { kind: 'sunday' }, 400, 'kind'],
])('%s %s with %j gets a clear error', async (method, path, body, status, message) => {
  expect(await site.call(method, path, { body })).toMatchObject(refusal(status, message));
});
