import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formOf, refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { doing, IDLER, runner, thinkingAgainstRunner } from '../support/strategies.ts';

const cwd = scratch();
let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase({ cwd });
});
afterAll(() => site.stop());

const ranking = ({ standings }) => standings.map(({ rank, team, points }) => `${rank} ${team} ${points}`);
const settle = (teams) =>
  Promise.all(Object.values(teams).map(({ submission }) => submission && site.verdict(submission)));

test('a roster is previewed, imported once, and its cards sign teams in until a new link is made', async () => {
  const { slug } = await site.contest();
  const send = (query, text = 'Hackathon\n\nNAME;Number\nLes Lièvres;7\n;\nOwls;\n') =>
    site.call('POST', `/contests/${slug}/teams/import${query}`, { body: formOf({ 'r.csv': text }) });
  const names = async () =>
    (await site.get(`/contests/${slug}/teams`)).teams.map(({ number, name }) => `${number} ${name}`);
  expect((await send('?preview=1')).body.teams).toEqual([
    { number: 7, name: 'Les Lièvres', isNew: true, members: [] },
    { number: 1, name: 'Owls', isNew: true, isNumberChosen: true, members: [] },
  ]);
  for (const answer of [await send('?preview=yes-please'), await send('', 'name,number\nA,1\nB,1')])
    expect(answer.status).toBe(400);
  expect(await names()).toEqual([]);
  const imports = await Promise.all([send(''), send('')]);
  expect(await names()).toEqual(['1 Owls', '7 Les Lièvres']);

  const { id, token } = imports
    .flatMap(({ body }) => body.teams)
    .find((team) => team.token && team.name === 'Owls');
  await site.patch(`/teams/${id}`, { name: 'Eagles' });
  expect((await send('')).body.teams).toMatchObject([{ isNew: false }, { id, name: 'Eagles', isNew: false }]);
  const [card] = (await site.post(`/contests/${slug}/cards`)).teams;
  const statuses = () =>
    Promise.all(
      [token, card.token].map(async (each) => (await site.call('GET', '/session', { token: each })).status),
    );
  expect(await statuses()).toEqual([200, 200]);
  await site.post(`/teams/${id}/token`);
  expect(await statuses()).toEqual([401, 401]);
});

test('collected files go to their teams, after the deadline too, and copies are flagged', async () => {
  const { slug, teams } = await site.contest({ A: null, B: null, C: null, D: null, E: null });
  await site.patch(`/contests/${slug}`, { schedule: { deadline: '2020-01-01T00:00Z' } });
  expect(refusal(await site.send(teams.A, IDLER))).toEqual([403, 'deadline-passed']);

  const basic = readFileSync('packages/games/walle/house/BasicIA.ts', 'utf8').replaceAll('stride', 'pas');
  const zip = zipSync({
    'Some name_4711/IATeam2.ts': Buffer.from(runner(1).replaceAll('home', 'maison')),
    '__MACOSX/._IATeam2.ts': new Uint8Array(4),
    'IATeam04.ts': new Uint8Array(2 ** 21),
  });
  const files = {
    'IATeam01 (1).TS': runner(1),
    'all.zip': zip,
    'IATeam03.ts': 'a',
    'iateam3.ts': 'b',
    'IATeam09.ts': 'c',
    'notes.txt': 'd',
  };
  const collect = async (query, body) => (await site.post(`/contests/${slug}/collect?${query}`, body)).files;
  const fates = (rows) => rows.map(({ team, fate }) => `${team?.name} ${fate}`);
  const expected = [
    'A new',
    'B new',
    'D too-large',
    'C ambiguous',
    'C ambiguous',
    'undefined no-team',
    'undefined misnamed',
  ];
  expect(fates(await collect('preview=1', formOf(files, 'files')))).toEqual(expected);
  expect((await site.get(`/contests/${slug}/overview`)).teams.map(({ uploads }) => uploads)).toEqual([
    0, 0, 0, 0, 0,
  ]);
  const rows = await collect('', formOf(files, 'files'));
  expect(fates(rows)).toEqual(expected);

  mkdirSync(`${cwd}/submissions/examples`, { recursive: true });
  for (const [path, text] of Object.entries({
    'IATeam01.ts': runner(1),
    'IATeam03.ts': basic,
    'IATeam05.ts': '{',
    'examples/IATeam04.ts': IDLER,
  }))
    writeFileSync(`${cwd}/submissions/${path}`, text);
  const found = await collect('from=folder');
  expect(fates(found)).toEqual(['A unchanged', 'C new', 'E new']);
  const verdicts = await Promise.all([rows[1], ...found].map(({ submission }) => site.verdict(submission)));
  expect(verdicts.map(({ status }) => status)).toEqual(['accepted', 'accepted', 'accepted', 'rejected']);
  expect((await site.get(`/contests/${slug}/lookalikes`)).lookalikes).toEqual([
    { teamId: teams.A.id, kind: 'team', name: 'B', likeness: 1 },
    { teamId: teams.B.id, kind: 'team', name: 'A', likeness: 1 },
    { teamId: teams.C.id, kind: 'house', name: 'BasicIA', likeness: 1 },
  ]);

  const searcher = `import { alphaBeta } from 'joute/search';\n${runner(0, 'if (!alphaBeta.name) return "";')}`;
  await site.verdict((await collect('', formOf({ 'IATeam01.ts': searcher }, 'files')))[0].submission);
  expect(fates(await collect('from=folder'))).toEqual(['A outdated', 'C unchanged', 'E unchanged']);
  expect((await site.get(`/contests/${slug}/lookalikes`)).forbiddenSearch).toEqual([]);
  await site.patch(`/contests/${slug}`, { settings: { search: false } });
  expect((await site.get(`/contests/${slug}/lookalikes`)).forbiddenSearch).toEqual([teams.A.id]);
});

test('paired openings and points by rank are used, and later changes alter nothing that was played', async () => {
  const entries = { A: doing(''), B: doing(''), C: doing(''), Gone: doing(''), Idle: null };
  const { slug, teams, start } = await site.contest(entries, {
    matchesPerPairing: 4,
    maxTurns: 6,
    openings: 'paired',
    pointsByRank: [6.5, 2],
  });
  await site.patch(`/teams/${teams.Gone.id}`, { withdrawn: true });
  expect(refusal(await site.send(teams.Gone, IDLER))).toEqual([403, 'withdrawn']);
  const final = await site.finished(await start('saturday'));
  expect([ranking(final).sort(), final.absent]).toEqual([['1 A 6.5', '1 B 6.5', '1 C 6.5'], ['Idle']]);
  const records = async () =>
    Promise.all((await site.matches(final.id)).map(({ id }) => site.get(`/matches/${id}`)));
  const played = await records();
  const openings = Map.groupBy(played, ({ moves, opening }) => moves.slice(0, opening).join(' '));
  expect(
    [...openings.values()].map((same) =>
      same
        .map(({ players }) => players.join(''))
        .sort()
        .join(' '),
    ),
  ).toEqual(Array(2).fill('AB AC BA BC CA CB'));

  expect(
    refusal(await site.call('PATCH', `/contests/${slug}`, { body: { settings: { matchesPerPairing: 3 } } })),
  ).toEqual([400, 'invalid-request']);
  const changed = await site.patch(`/contests/${slug}`, {
    settings: { pointsByRank: null, rules: { rows: 5 } },
  });
  expect(changed.settings).toMatchObject({ maxTurns: 6, openings: 'paired', rules: { rows: 5, cols: 9 } });
  await site.patch(`/teams/${teams.A.id}`, { withdrawn: true });
  expect([await site.get(`/tournaments/${final.id}`), await records()]).toEqual([final, played]);
  await site.patch(`/teams/${teams.B.id}`, { name: '007' });
  expect(await site.get(`/tournaments/${final.id}/points.csv`)).toBe(
    `\uFEFFnumber,team,points\r\n1,A,6.5\r\n2,"'007",6.5\r\n3,C,6.5\r\n5,Idle,0\r\n`,
  );
  const inFrench = (table) =>
    site.get(`/tournaments/${final.id}/${table}.csv?separator=semicolon&language=fr`);
  expect(await inFrench('points')).toMatch(/^\uFEFFnuméro;équipe;points\r\n1;A;"6,5"\r\n/);
  expect(await inFrench('standings')).toMatch(/^\uFEFFrang;équipe;victoires;nuls;défaites;points\r\n/);
  expect(await inFrench('cross-table')).toMatch(/^\uFEFFéquipe;/);
});

test('a paused tournament waits, and its forecast falls to nothing', async () => {
  const { slug, teams, start } = await site.contest(
    { A: runner(0, thinkingAgainstRunner(10)), B: runner(1) },
    { matchesPerPairing: 40 },
  );
  await settle(teams);
  expect(await site.get(`/contests/${slug}/forecast`)).toMatchObject({
    matches: 40,
    pairingsTimed: 0,
    worstCoreMs: 40 * 112 * 500,
    durationMs: expect.any(Number),
  });
  const id = await start();
  await site.until(`/tournaments/${id}`, { status: 'running' });
  await site.post(`/tournaments/${id}/pause`);

  // A heartbeat after this check's shows that the matches in play have ended.
  const { judged } = (await site.get('/queue')).workers[0];
  await site.verdict(await site.upload(teams.B, runner(1)));
  await site.until('/queue', { workers: [{ busy: 0, judged: expect.toSatisfy((count) => count > judged) }] });
  const { status, matchesDone } = await site.get(`/tournaments/${id}`);
  expect([status, matchesDone < 40]).toEqual(['paused', true]);
  expect((await site.get(`/tournaments/${id}/forecast`)).matches).toBe(40 - matchesDone);
  await site.post(`/tournaments/${id}/resume`);
  await site.finished(id);
  expect(await site.get(`/tournaments/${id}/forecast`)).toMatchObject({ matches: 0, coreMs: 0 });
  expect(await site.get('/metrics')).toContain(`joute_tournament_matches_done{tournament="${id}"} 40`);
});

test('a sealed Saturday comes out from last place to first, ties together', async () => {
  const { slug, start } = await site.contest(
    { First: runner(), TieA: runner(1), TieB: runner(1), Last: runner(3) },
    { matchesPerPairing: 2 },
  );
  await site.patch(`/contests/${slug}`, { sealed: true });
  const id = await start('saturday');
  expect(refusal(await site.call('POST', `/tournaments/${id}/reveal`, { body: {} }))).toEqual([
    409,
    'not-finished',
  ]);
  await site.finished(id);

  // Neither a Friday, by hand or by the schedule, nor a cancelled second run gives it away.
  expect(
    refusal(await site.call('POST', `/contests/${slug}/tournaments`, { body: { kind: 'friday' } })),
  ).toEqual([409, 'sealed']);
  await site.patch(`/contests/${slug}`, { schedule: { friday: new Date(Date.now() + 3000).toISOString() } });
  await expect
    .poll(async () => (await site.get(`/contests/${slug}/audit`)).entries[0].action)
    .toBe('skip-start');
  await site.patch(`/contests/${slug}`, { settings: { matchesPerPairing: 1000 } });
  const again = await start('saturday');
  await site.post(`/tournaments/${again}/cancel`);
  expect(await site.post(`/tournaments/${again}/reveal`, { places: 4 })).toMatchObject({ sealed: false });

  // Equal teams are listed by lot.
  const [, ...tied] = (await site.get(`/tournaments/${id}`)).standings.slice(0, 3).map(({ team }) => team);
  expect(tied.toSorted()).toEqual(['TieA', 'TieB']);
  const seen = [];
  for (const places of [1, 1, 2, 1, undefined]) {
    await site.post(`/tournaments/${id}/reveal`, { places });
    const { standings, sealed } = await site.get(`/tournaments/${id}`, null);
    seen.push(
      `${standings.map(({ team }) => team)} ${sealed} ${(await site.call('GET', `/tournaments/${id}/matches`, { token: null })).status}`,
    );
  }
  expect(seen).toEqual([
    'Last true 403',
    'Last true 403',
    `${tied},Last true 403`,
    `${tied},Last true 403`,
    `First,${tied},Last false 200`,
  ]);
});

test.each([
  { settings: { rules: { fen: '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\0' } } },
  { settings: { rules: { fen: '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\ud800' } } },
  { schedule: { deadline: '0000-01-01T00:00' } },
  { schedule: { deadline: '0001-01-01T00:00+14:00' } },
  { schedule: { saturday: '9999-12-31T23:59-12:00' } },
])('what a database cannot hold is refused as a bad request: %j', async (body) => {
  const { slug } = await site.contest({}, {}, 'chess');
  expect(refusal(await site.call('PATCH', `/contests/${slug}`, { body }))).toEqual([400, 'invalid-request']);
});

test('files that are sent in chunks, with no length, cannot pass the limit together', async () => {
  const { slug } = await site.contest();
  const large = new Uint8Array(25 * 2 ** 20);
  const form = new Response(formOf({ 'a.zip': large, 'b.zip': large, 'c.zip': large }, 'files'));
  const { status } = await fetch(`${site.url}/api/v1/contests/${slug}/collect`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${site.token}`, 'Content-Type': form.headers.get('Content-Type') },
    body: form.body,
    duplex: 'half',
  });
  expect(status).toBe(413);
});
