// Every route, for every kind of caller, with Saturday sealed and not.
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { formOf, referenceForm } from '../support/client.ts';
import { serve } from '../support/joute.ts';
import { expectLeaderboardEvent } from '../support/openapi.ts';

const ALL = ['stranger', 'foreigner', 'rival', 'owner', 'organizer'];
const TEAMS = ['rival', 'owner'];
const PRIVATE = ['owner', 'organizer'];
const ORGANIZER = ['organizer'];
/** Only a worker link opens these. */
const NOBODY = [];
const FIRST = 'export const decidePlay = (state: any) => state.legalMoves()[0];';
/** It is in the name and the address of the owner's one student, and in the name of the file that was collected. */
const STUDENT = /zephyr/i;
const file = { body: formOf({ 'IATeam01.ts': FIRST }) };

/** Who is let in, who while it is sealed, what to send, and what they get if that is not a success. */
const ACCESS = {
  'get /session': [ALL],
  'post /session': [ALL, { body: { token: 'wrong' }, status: 401 }],
  'delete /session': [ALL],
  'get /openapi.json': [ALL],
  'get /metrics': [ORGANIZER],
  'get /queue': [ORGANIZER],
  'get /organizers': [ORGANIZER],
  'post /organizers': [ORGANIZER, { body: { name: 'Assistant' }, gives: 'organizers' }],
  'delete /organizers/{id}': [ORGANIZER],
  'get /worker-links': [ORGANIZER],
  'post /worker-links': [ORGANIZER, { body: { name: 'Lab' }, gives: 'worker-links' }],
  'delete /worker-links/{id}': [ORGANIZER],
  'post /machines/{key}/beats': [NOBODY],
  'delete /machines/{key}': [NOBODY],
  'get /assignments/{key}/rules': [NOBODY],
  'get /assignments/{key}/seats/{seat}': [NOBODY],
  'post /assignments/{key}/result': [NOBODY],
  'get /games': [ALL],
  'get /games/{id}': [ALL],
  'get /games/{id}/game.js': [ALL],
  'get /games/{id}/picture.js': [ALL],
  'get /games/{id}/types': [ALL],
  'get /games/{id}/starter': [ALL],
  'get /games/{id}/opponent': [ALL],
  'get /phrases/fr': [ALL],
  'get /kit/joute-kit.tgz': [ALL],
  'get /kit/{edition}/joute-worker.tgz': [ALL],
  'get /contests': [ALL],
  'post /contests': [
    ORGANIZER,
    { body: ({ slug }) => ({ slug: `${slug}-next`, name: 'Next', game: 'walle' }) },
  ],
  'get /contests/{slug}': [ALL],
  'get /contests/{slug}/events': [ALL, { query: 'show=ceremony' }],
  'get /contests/{slug}/overview': [ORGANIZER],
  'get /contests/{slug}/audit': [ORGANIZER],
  'get /contests/{slug}/forecast': [ORGANIZER],
  'get /contests/{slug}/lookalikes': [ORGANIZER],
  'get /contests/{slug}/help': [ORGANIZER],
  'get /contests/{slug}/ranks': [ALL],
  'get /contests/{slug}/archive.zip': [ORGANIZER],
  'get /contests/{slug}/teams': [ALL],
  'get /contests/{slug}/stages': [ALL],
  'post /contests/{slug}/stages': [ORGANIZER, { body: { key: 'cup', name: 'Cup', format: 'knockout' } }],
  'patch /contests/{slug}/stages/{key}': [ORGANIZER, { body: { weight: 2 } }],
  'delete /contests/{slug}/stages/{key}': [ORGANIZER],
  'post /contests/{slug}/preset': [ORGANIZER, { body: { preset: 'hackathon' } }],
  'get /contests/{slug}/totals': [ALL],
  'get /contests/{slug}/totals.csv': [ALL, { statusWhenSealed: 409 }],
  'patch /tournaments/{id}': [ORGANIZER, { body: { showsRanges: true } }],
  'get /contests/{slug}/grades.csv': [ORGANIZER],
  'post /contests/{slug}/gradebook': [
    ORGANIZER,
    { query: 'column=Joute', body: formOf({ 'book.csv': 'Email\nzephyr@x.org' }) },
  ],
  'get /tournaments/{id}/grades.csv': [ORGANIZER],
  'get /teams/{id}/submissions': [ORGANIZER],
  'get /contests/{slug}/references': [ORGANIZER],
  'post /contests/{slug}/references': [
    ORGANIZER,
    { body: referenceForm('Easy', FIRST), gives: 'references' },
  ],
  'delete /references/{id}': [ORGANIZER],
  'post /contests/{slug}/announcements': [ORGANIZER, { body: { text: 'Pizza' }, gives: 'announcements' }],
  'delete /announcements/{id}': [ORGANIZER],
  'get /contests/{slug}/tournaments': [ALL],
  'get /contests/{slug}/submissions': [TEAMS],
  'get /contests/{slug}/friendlies': [TEAMS, { query: 'purpose=try' }],
  'get /contests/{slug}/ladder': [ALL, { sealed: ORGANIZER }],
  'get /contests/{slug}/ladder/matches': [ALL, { sealed: ORGANIZER, query: 'a=1&b=2' }],
  'get /friendlies/{key}': [ALL, { sealed: ORGANIZER }],
  'get /submissions/{id}': [PRIVATE],
  'get /submissions/{id}/source': [PRIVATE],
  'get /submissions/{id}/files': [PRIVATE],
  'get /submissions/{id}/project': [PRIVATE],
  'get /submissions/{id}/practice': [PRIVATE],
  'get /submissions/{id}/report': [PRIVATE],
  'get /submissions/{id}/matches': [PRIVATE],
  'get /submissions/{id}/exercises': [PRIVATE],
  'get /friendlies/{key}/exercises': [PRIVATE],
  'get /contests/{slug}/exercises': [TEAMS],
  'post /submissions/{id}/exercises': [['owner'], { body: { from: { match: 999_999 } }, status: 404 }],
  'delete /exercises/{id}': [['foreigner', ...TEAMS], { status: 404 }],
  'get /tournaments/{id}': [ALL],
  'get /tournaments/{id}/events': [ALL],
  'get /tournaments/{id}/forecast': [ORGANIZER],
  'get /tournaments/{id}/rejudges': [ORGANIZER],
  'get /tournaments/{id}/rounds': [ALL, { sealed: ORGANIZER }],
  'get /tournaments/{id}/cross-table': [ALL, { sealed: ORGANIZER }],
  'get /tournaments/{id}/matches': [ALL, { sealed: ORGANIZER }],
  'get /tournaments/{id}/standings.csv': [ALL, { sealed: ORGANIZER }],
  'get /tournaments/{id}/points.csv': [ALL, { sealed: ORGANIZER }],
  'get /tournaments/{id}/cross-table.csv': [ALL, { sealed: ORGANIZER }],
  'get /matches/{id}': [ALL, { sealed: ORGANIZER }],
  'get /matches/{id}/export': [ALL, { sealed: ORGANIZER, status: 404 }],
  'post /contests/{slug}/tries': [TEAMS, { ...file, query: 'house=random' }],
  'post /contests/{slug}/advice': [TEAMS, { body: {} }],
  'post /contests/{slug}/human-matches': [TEAMS, { body: { opponent: 'random', seat: 0 } }],
  'post /friendlies/{key}/moves': [['owner'], { body: { move: '0', turn: 0 }, status: 409 }],
  'post /friendlies/{key}/resign': [['owner'], { status: 409 }],
  'patch /contests/{slug}': [ORGANIZER, { body: { registrationOpen: false, settings: { practice: false } } }],
  'post /contests/{slug}/teams': [ORGANIZER, { body: { name: 'Late' } }],
  'post /contests/{slug}/teams/import': [ORGANIZER, { body: formOf({ 'roster.csv': 'name\nListed' }) }],
  'post /contests/{slug}/cards': [ORGANIZER],
  'post /contests/{slug}/collect': [ORGANIZER, { body: formOf({ 'IATeam01.ts': FIRST }, 'files') }],
  'post /contests/{slug}/submissions': [TEAMS, file],
  'post /submissions/{id}/restore': [PRIVATE],
  'post /submissions/{id}/retry': [ORGANIZER, { status: 404 }],
  'post /matches/{id}/retry': [ORGANIZER, { status: 404 }],
  'post /friendlies/{id}/retry': [ORGANIZER, { status: 404 }],
  'post /tournaments/{id}/pause': [ORGANIZER, { status: 409 }],
  'post /tournaments/{id}/resume': [ORGANIZER, { status: 409 }],
  'post /tournaments/{id}/cancel': [ORGANIZER, { status: 409 }],
  'post /tournaments/{id}/rejudges': [
    ORGANIZER,
    { body: ({ matches }) => ({ match: matches }), gives: 'rejudges' },
  ],
  'post /rejudges/{id}/discard': [ORGANIZER],
  'post /rejudges/{id}/apply': [ORGANIZER, { status: 409 }],
  'post /contests/{slug}/tournaments': [ORGANIZER, { body: { kind: 'saturday' } }],
  'post /contests/{slug}/teams/confirm': [ORGANIZER, { body: ({ newcomer }) => ({ confirm: [newcomer] }) }],
  'post /contests/{slug}/teams/delete': [ORGANIZER, { body: ({ newcomer }) => ({ teams: [newcomer] }) }],
  'delete /teams/{id}': [ORGANIZER, { status: 409 }],
  'post /teams/{id}/adjustments': [
    ORGANIZER,
    { body: { points: 1, reason: 'A report' }, gives: 'adjustments' },
  ],
  'get /teams/{id}/adjustments': [ORGANIZER],
  'delete /adjustments/{id}': [ORGANIZER],
  'get /teams/{id}/disqualification': [ORGANIZER],
  'patch /teams/{id}': [ORGANIZER, { body: { name: 'Renamed' } }],
  'post /tournaments/{id}/reveal': [ORGANIZER, { body: {}, isQuietUnlessSealed: true }],
  'post /teams/{id}/token': [ORGANIZER],
  'post /submissions/{id}/set-aside': [ORGANIZER],
  'post /contests/{slug}/erase-people': [ORGANIZER],
  'delete /contests/{slug}': [ORGANIZER, { query: 'confirm=wrong', status: 400 }],
};

let site;
beforeAll(async () => {
  site = await serve();
});
afterAll(() => site.stop());

test('the table knows every route of the OpenAPI document, which has the schemas that validate', async () => {
  const { paths } = await site.get('/openapi.json', null);
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path}`),
  );
  expect(routes.sort()).toEqual(Object.keys(ACCESS).sort());
  expect(paths['/contests/{slug}/teams'].post.requestBody.content['application/json'].schema).toMatchObject({
    required: ['name'],
    properties: { name: { maxLength: 60 }, number: { maximum: 9999 } },
  });
});

/** Of an event stream, as far as its standings. */
async function callStream(path, token) {
  const response = await fetch(`${site.url}/api/v1${path}`, {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
  });
  let body = '';
  for await (const part of response.body.pipeThrough(new TextDecoderStream())) {
    body += part;
    if (body.includes('"standings"') && body.endsWith('\n\n')) break;
  }
  for (const [, name, data] of body.matchAll(/^event: ?(?!message)(\w+)\n(?:id.*\n)?data: ?(.*)/gm))
    expectLeaderboardEvent(name, JSON.parse(data));
  return { status: response.status, bytes: body };
}

describe.each([false, true])('sealed: %s', (isSealed) => {
  test('each caller gets what is theirs, no student is named to others, and each deed of an organizer is in the audit log', async () => {
    const settings = { practice: true, matchesPerPairing: 2, moveMs: 100 };
    const { slug, teams, start } = await site.contest({ Rival: FIRST }, settings, 'tictactoe');
    await site.until(`/contests/${slug}/ladder`, { matchesTotal: 6 });
    // The later entry is the one whose ladder matches they are.
    const { id: newcomer } = await site.post(`/contests/${slug}/teams`, { name: 'Newcomer' }, null);
    const owner = { ...(await site.post(`/contests/${slug}/teams`, { name: 'Owner' })), slug };
    await site.post(
      `/contests/${slug}/teams/import`,
      formOf({ 'a.csv': 'Student,Email,Team\nZephyr,zephyr@x.org,Owner' }),
    );
    const collected = await site.post(
      `/contests/${slug}/collect`,
      formOf({ 'Zephyr_bot.ts': FIRST }, 'files'),
    );
    const [{ submission }] = collected.files;
    await site.until(`/contests/${slug}/ladder`, { matchesDone: 14 });
    await site.patch(`/contests/${slug}`, { sealed: isSealed });
    const tournament = (await site.finished(await start('saturday'))).id;
    const ids = {
      slug,
      key: (await site.get(`/contests/${slug}/ladder/matches?a=${owner.id}&b=${teams.Rival.id}`)).matches[0]
        .key,
      games: 'walle',
      teams: owner.id,
      newcomer,
      submissions: submission,
      tournaments: tournament,
      matches: (await site.get(`/tournaments/${tournament}/matches`)).matches[0].id,
      friendlies: 999_999,
      exercises: 999_999,
    };
    const foreigner = (await site.contest({ Foreigner: null })).teams.Foreigner;
    const tokens = {
      stranger: null,
      foreigner: foreigner.token,
      rival: teams.Rival.token,
      owner: owner.token,
      organizer: site.token,
    };
    const latestDeed = async () => (await site.get(`/contests/${slug}/audit`)).entries[0].id;
    const withStudent = [];

    for (const [
      route,
      [
        usual,
        {
          sealed = usual,
          query,
          body,
          statusWhenSealed,
          status = isSealed ? statusWhenSealed : undefined,
          gives,
          isQuietUnlessSealed,
        } = {},
      ],
    ] of Object.entries(ACCESS)) {
      const [method, pattern] = route.split(' ');
      const path = `${pattern.replace('stages/{key}', 'stages/cup').replace(/\{(\w+)\}/, (_, name) => ids[name === 'id' ? pattern.split('/')[1] : name])}?${query ?? ''}`;
      for (const caller of ALL) {
        const before = caller === 'organizer' && (await latestDeed());
        const answer = pattern.endsWith('/events')
          ? await callStream(path, tokens[caller])
          : await site.call(method.toUpperCase(), path, {
              token: tokens[caller],
              body: typeof body === 'function' ? body(ids) : body,
            });
        // A kit is compressed, so it has no text to search. Decoding it again and again can outlast the idle connection.
        if (pattern.endsWith('.tgz')) answer.bytes = answer.bytes.subarray(0, 200);
        const about = `${route} as ${caller}: ${String(answer.bytes).slice(0, 200)}`;
        const isAllowed = (isSealed ? sealed : usual).includes(caller);
        expect
          .soft(isAllowed ? [status ?? [200, 201, 202]].flat() : [401, 403], about)
          .toContain(answer.status);
        if (gives) ids[gives] = answer.body.id;

        const isArchive = pattern.endsWith('.zip') && isAllowed;
        const text = String(isArchive ? Buffer.concat(Object.values(unzipSync(answer.bytes))) : answer.bytes);
        if (STUDENT.test(text)) withStudent.push(`${caller} ${route}`);

        if (/"standings"/.test(answer.bytes) && !/ladder|openapi/.test(pattern)) {
          const maySee = !isSealed || (caller === 'organizer' && pattern.startsWith('/tournaments'));
          expect.soft(/"(wins|winner|rank|points)":/.test(answer.bytes), about).toBe(maySee);
        }
        if (pattern.endsWith('/totals')) expect.soft(answer.body.rows[0].total > 0, about).toBe(!isSealed);
        if (pattern.endsWith('/ranks')) expect.soft(answer.body.rows.length > 0, about).toBe(!isSealed);
        if (caller === 'organizer' && isAllowed && status === undefined) {
          const isDeed =
            method === 'get'
              ? /source|files|project|archive|grades/.test(pattern)
              : pattern !== '/session' && (isSealed || !isQuietUnlessSealed);
          const { entries } = await site.get(
            `/contests/${route === 'post /contests' ? `${slug}-next` : slug}/audit`,
          );
          expect.soft(entries[0].id > before, `the audit log after ${about}`).toBe(isDeed);
        }
      }
    }
    expect(withStudent).toEqual([
      'owner get /session',
      'organizer get /contests/{slug}/overview',
      'organizer get /contests/{slug}/grades.csv',
      'organizer post /contests/{slug}/gradebook',
      'organizer get /tournaments/{id}/grades.csv',
    ]);
    expect(site.stdout + site.stderr).not.toMatch(STUDENT);
  });
});
