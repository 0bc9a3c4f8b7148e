// Stages and formats through the API, with real matches.
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { verifyArchive } from '../support/archives.ts';
import { referenceForm, refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

async function sql(text, values) {
  const client = new pg.Client(site.databaseUrl);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** Each team always beats those after it. */
const ordered = (names) => Object.fromEntries([...names].map((name, waits) => [name, runner(waits)]));
const FIRST = 'export const decidePlay = (state: any) => state.legalMoves()[0];';

async function contestWith(entries, settings, game) {
  const contest = await site.contest(entries, { matchesPerPairing: 2, ...settings }, game);
  const path = `/contests/${contest.slug}`;
  const stage = (key, format, more) => ({ key, name: key.toUpperCase(), format, ...more });
  return {
    ...contest,
    path,
    add: (...chosen) => site.post(`${path}/stages`, stage(...chosen)),
    refused: async (...chosen) =>
      (await site.call('POST', `${path}/stages`, { body: stage(...chosen) })).body.error?.message,
    refusedStart: async (kind) => refusal(await site.call('POST', `${path}/tournaments`, { body: { kind } })),
    run: async (key) => site.finished(await contest.start(key)),
  };
}

const rows = ({ standings }, ...names) =>
  standings.map((row) => ['team', 'rank', ...names].map((name) => row[name]).join(' '));

const verify = ({ path }, change) => verifyArchive(site, path, change);

test('a stage is added, changed and removed, and a wrong one is refused with its cause', async () => {
  const { path, add, refused, refusedStart } = await contestWith();
  const keys = async () =>
    (await site.get(`${path}/stages`, null)).stages.map(({ key, weight }) => `${key} ${weight}`);
  expect(await keys()).toEqual(['friday 0', 'saturday 1']);
  await add('cup', 'knockout', { from: { stage: 'friday', top: 4 }, settings: { openings: 'paired' } });

  expect(await refused('cup', 'swiss')).toMatch(/has the key "cup"/);
  expect(await refused('x', 'swiss', { name: 'cüp' })).toMatch(/is called/);
  expect(await refused('X Y', 'swiss')).toMatch(/small letters/);
  expect(await refused('x', 'rated')).toMatch(/needs a number of matches/);
  expect(await refused('x', 'knockout', { rounds: 3 })).toMatch(/takes no number of rounds/);
  expect(await refused('x', 'swiss', { from: { stage: 'sunday', top: 4 } })).toMatch(
    /no stage with the key "sunday"/,
  );
  expect(await refused('x', 'swiss', { from: { stage: 'cup', top: 1 } })).toMatch(/at least 2 teams/);
  expect(await refused('x', 'swiss', { settings: { rules: { colour: 1 } } })).toMatch(/no setting "colour"/);
  const patch = (where, body) => site.call('PATCH', `${path}${where}`, { body });
  expect((await patch('/stages/friday', { from: { stage: 'cup', top: 2 } })).body.error.message).toMatch(
    /from itself/,
  );
  expect((await patch('', { settings: { matchesPerPairing: 3 } })).body.error.params.case).toBe(
    'odd-pairing',
  );
  expect(refusal(await site.call('DELETE', `${path}/stages/friday`))).toEqual([409, 'stage-in-use']);
  expect(await refusedStart('cup')).toEqual([409, 'no-source']);
  expect(await refusedStart('sunday')).toEqual([400, 'invalid-request']);
  expect(await keys()).toEqual(['friday 0', 'saturday 1', 'cup 1']);

  await site.patch(`${path}/stages/saturday`, { name: 'Grand final', startsAt: '2099-01-01T10:00Z' });
  expect((await site.get(path)).schedule.saturday).toBe('2099-01-01T10:00:00.000Z');
  await site.patch(path, { schedule: { timeZone: 'Europe/Paris' } });
  const { stages } = await site.post(`${path}/preset`, {
    preset: 'league',
    weeks: 2,
    startsAt: '2099-03-25T18:00',
    language: 'fr',
  });
  expect(stages.map(({ name, startsAt }) => `${name} ${startsAt}`)).toEqual([
    'Semaine 1 2099-03-25T17:00:00.000Z',
    'Semaine 2 2099-04-01T16:00:00.000Z',
  ]);
  const { schedule } = await site.get(path);
  expect((await site.patch(path, { schedule })).schedule).toEqual({
    timeZone: 'Europe/Paris',
    opening: null,
    deadline: null,
    'week-1': '2099-03-25T17:00:00.000Z',
    'week-2': '2099-04-01T16:00:00.000Z',
  });
});

test('every format ranks a field, the points add up by weight, and the archive verifies', async () => {
  const contest = await contestWith({ ...ordered('ABCDE'), Idle: null });
  const { path, add, run, teams, refusedStart } = contest;
  await add('swiss', 'swiss', { rounds: 5, weight: 0.5 });
  await add('rated', 'rated', { matches: 41, weight: 0 });
  await add('cup', 'knockout', { from: { stage: 'swiss', top: 3 }, weight: 2 });
  await add('short', 'rated', { matches: 5, weight: 0 });
  await add('gauntlet', 'gauntlet', { weight: 0 });
  expect(await refusedStart('short')).toEqual([409, 'too-few-matches']);

  const swiss = await run('swiss');
  expect(rows(swiss, 'pairingPoints', 'points')).toEqual([
    'A 1 5 8',
    'B 2 4 6',
    'C 3 3 5',
    'D 4 2 3',
    'E 5 1 2',
  ]);
  expect(swiss.swiss.byes.toSorted()).toEqual([...'ABCDE']);
  expect((await site.matches(swiss.id)).map(({ round }) => round).join('')).toBe('11112222333344445555');

  const rated = await run('rated');
  expect([rated.matchesDone, rated.standings[0].team]).toEqual([41, 'A']);
  for (const { rating, low, high, rank, rankRange } of rated.standings)
    expect([low < rating && rating < high, rankRange[0] <= rank && rank <= rankRange[1]]).toEqual([
      true,
      true,
    ]);
  const seesRanges = async () =>
    'rankRange' in (await site.get(`/tournaments/${rated.id}`, teams.A.token)).standings[0];
  expect(await seesRanges()).toBe(false);
  await site.patch(`/tournaments/${rated.id}`, { showsRanges: true });
  expect(await seesRanges()).toBe(true);

  await site.patch(`/teams/${teams.B.id}`, { withdrawn: true });
  const cup = await run('cup');
  expect([rows(cup, 'points'), cup.withdrawn, cup.absent]).toEqual([['A 1 8', 'C 2 5', 'D 3 3'], ['B'], []]);
  expect(
    cup.bracket.map((ties) => ties.map(({ sides, note }) => `${sides.map((side) => side?.team)} ${note}`)),
  ).toEqual([['A, bye', 'C,D null'], ['A,C null']]);

  await site.verdict((await site.post(`${path}/references`, referenceForm('Middling', runner(2)))).latest.id);
  const gauntlet = await run('gauntlet');
  expect(rows(gauntlet, 'wins').slice(0, 2)).toEqual(['A 1 2', 'C 2 1']);
  expect((await site.matches(gauntlet.id)).every(({ players }) => players.includes('Middling'))).toBe(true);

  const totals = await site.get(`${path}/totals`, null);
  expect(totals.rows.map(({ team, total }) => `${team} ${total}`)).toEqual([
    'A 20',
    'C 12.5',
    'D 7.5',
    'B 3',
    'E 1',
    'Idle 0',
  ]);
  expect(await site.get(`${path}/totals.csv`)).toContain(
    'rank,team,friday,saturday,SWISS,RATED,CUP,SHORT,GAUNTLET,total\r\n1,A,,,8,,8,,,20',
  );
  expect(refusal(await site.call('DELETE', `${path}/stages/cup`))).toEqual([409, 'stage-in-use']);

  expect(await verify(contest)).toEqual([]);
  expect(
    await verify(contest, ({ tournaments }) => tournaments[2].qualification.qualified.reverse()),
  ).toContainEqual(expect.stringContaining('Its seeds are not the top teams'));
  expect(await verify(contest, ({ tournaments }) => tournaments[1].standings[0].rating++)).toEqual([
    expect.stringContaining('Row 1'),
  ]);
  await site.call('DELETE', `${path}?confirm=${contest.slug}`);
  expect((await site.call('GET', path)).status).toBe(404);
});

test('equal teams go through as they are listed, a level pairing goes on, and a sealed bracket comes out by rounds', async () => {
  const contest = await contestWith({ A: FIRST, B: FIRST, C: FIRST, D: FIRST, E: FIRST }, {}, 'tictactoe');
  await contest.add('groups', 'round-robin', { sealed: true });
  await contest.add('cup', 'knockout', { from: { stage: 'groups', top: 4 }, sealed: true });
  const groups = await contest.run('groups');
  expect(await contest.refusedStart('cup')).toEqual([409, 'no-source']);
  await site.post(`/tournaments/${groups.id}/reveal`, {});
  const [first, second, third, fourth] = groups.standings.map(({ team }) => team);

  const cup = await contest.run('cup');
  expect([cup.matchesDone, cup.matchesTotal]).toEqual([36, 36]);
  expect(rows(cup)).toEqual([`${first} 1`, `${second} 2`, `${third} 3`, `${fourth} 3`]);
  const shown = async () =>
    (await site.get(`/tournaments/${cup.id}`, null)).bracket
      .flat()
      .map(({ sides, through, note }) => [
        ...sides.map((side) => side && `${side.team} ${side.score !== null}`),
        through,
        note,
      ]);
  expect(await shown()).toEqual([
    [`${first} false`, `${fourth} false`, null, null],
    [`${second} false`, `${third} false`, null, null],
    [null, null, null, null],
  ]);
  await site.post(`/tournaments/${cup.id}/reveal`, {});
  expect((await shown()).slice(1)).toEqual([
    [`${second} true`, `${third} true`, 0, 'seed'],
    [`${first} false`, `${second} false`, null, null],
  ]);
  expect(await site.post(`/tournaments/${cup.id}/reveal`, {})).toMatchObject({ sealed: false });
  expect(await verify(contest)).toEqual([]);
});

test('a rejudge says who would go through before it is applied, and the archive still verifies after it', async () => {
  const contest = await contestWith(ordered('ABCD'));
  const { add, run, teams } = contest;
  await add('first', 'knockout', { from: { stage: 'friday', top: 4 } });
  await add('second', 'swiss', { from: { stage: 'first', top: 2 } });
  await run('friday');
  const first = await run('first');
  await run('second');
  // As if a faulty machine had run C's file slowly the first time.
  await sql('UPDATE "Submission" SET source = $1, sha256 = $2 WHERE id = $3', [
    Buffer.from(runner(0, '// fast')),
    'fast',
    teams.C.submission,
  ]);
  const { id } = await site.post(`/tournaments/${first.id}/rejudges`, { teams: [teams.C.id] });
  const { rejudges } = await site.until(`/tournaments/${first.id}/rejudges`, {
    rejudges: [{ matchesDone: 2 }],
  });
  expect(rejudges[0].wentThrough).toEqual([{ kind: 'first', name: 'FIRST', in: ['C'], out: ['B'] }]);
  await site.post(`/rejudges/${id}/apply`);
  expect((await site.get(`/tournaments/${first.id}`)).bracket[0][1]).toMatchObject({
    through: 0,
    note: 'rejudged',
  });

  const [friday] = (await site.get(`${contest.path}/tournaments`)).tournaments.toReversed();
  await site.patch(`${contest.path}/stages/second`, { from: { stage: 'friday', top: 2 } });
  const again = await site.post(`/tournaments/${friday.id}/rejudges`, { teams: [teams.B.id, teams.C.id] });
  await site.until(`/tournaments/${friday.id}/rejudges`, {
    rejudges: [{ wentThrough: [{ kind: 'second', name: 'SECOND', in: ['C'], out: ['B'] }] }],
  });
  await site.post(`/rejudges/${again.id}/apply`);
  await sql('UPDATE "Submission" SET source = $1, sha256 = encode(sha256($1), $2) WHERE id = $3', [
    Buffer.from(runner(2)),
    'hex',
    teams.C.submission,
  ]);
  expect(await verify(contest)).toEqual([]);
});

test('a stage has its own deadline and settings, can be paused, and is waited for by the next', async () => {
  const contest = await contestWith(ordered('ABCD'));
  const { path, add, teams } = contest;
  const deadline = new Date().toISOString();
  await site.verdict(await site.upload(teams.A, runner(9)));
  await add('week', 'swiss', { deadline, settings: { matchesPerPairing: 4, moveMs: 400 } });
  await add('cup', 'knockout', { from: { stage: 'week', top: 2 } });
  expect(await site.get(`${path}/forecast?stage=week&minutes=600`)).toMatchObject({
    matches: 24,
    fits: { format: 'round-robin', matchesPerPairing: 4 },
  });

  const release = await site.occupyWorkers();
  const id = await contest.start('week');
  await site.until(`/tournaments/${id}`, { status: 'running', swiss: { round: 1 } });
  await site.post(`/tournaments/${id}/pause`);
  await release();
  expect(await site.get(`/tournaments/${id}/forecast`)).toMatchObject({
    matches: 24,
    coreMs: expect.toSatisfy((ms) => ms > 0),
  });
  await site.patch(`${path}/stages/cup`, { startsAt: new Date(Date.now() + 2000).toISOString() });
  const { tournaments } = await site.until(`${path}/tournaments`, {
    tournaments: [{ kind: 'cup', status: 'preparing' }, { status: 'paused' }],
  });
  expect(await verify(contest)).toEqual([]);
  await site.post(`/tournaments/${id}/resume`);

  expect(rows(await site.finished(id))).toEqual(['A 1', 'B 2', 'C 3', 'D 4']);
  expect((await site.get(`/matches/${(await site.matches(id))[0].id}`)).settings.moveMs).toBe(400);
  expect(rows(await site.finished(tournaments[0].id))).toEqual(['B 1', 'A 2']);
  expect(await verify(contest)).toEqual([]);
});

test('a format says why it does not suit a game, and a gauntlet with no reference has the house strategies', async () => {
  const solo = await contestWith({}, {}, '2048');
  expect(await solo.refused('x', 'gauntlet')).toMatch(/game for one/);
  const snakes = await contestWith(
    { A: FIRST, B: FIRST, C: FIRST, Worm: FIRST },
    { maxTurns: 6, moveMs: 100 },
    'snakes',
  );
  expect(await snakes.refused('x', 'swiss')).toMatch(/two players, and these have 4/);
  await snakes.add('house', 'gauntlet');
  await snakes.add('rated', 'rated', { matches: 8 });
  const gauntlet = await snakes.run('house');
  expect([gauntlet.matchesDone, gauntlet.standings.length]).toEqual([48, 4]);
  expect((await site.get(`/tournaments/${gauntlet.id}/cross-table`)).teams.slice(4)).toEqual([
    'Worm',
    'Viper',
    'Cobra',
  ]);
  expect((await snakes.run('rated')).standings[0]).toMatchObject({
    rating: expect.any(Number),
    place: expect.any(Number),
  });
  expect(await verify(snakes)).toEqual([]);
  const { stages } = await site.post(`${snakes.path}/preset`, { preset: 'cup' });
  expect(stages.map(({ key, settings }) => [key, settings])).toEqual([
    ['house', {}],
    ['rated', {}],
    ['groups', {}],
    ['cup', { seats: 2 }],
  ]);
});

test('a large tournament writes its matches as they are needed, and one past the limit is refused with its forecast', async () => {
  const { slug, path, start } = await contestWith({}, { matchesPerPairing: 1000 }, 'tictactoe');
  await sql(
    `WITH team AS (
      INSERT INTO "Team" ("contestId", number, name, "nameKey", "tokenHash")
      SELECT c.id, n, 'Team ' || n, 'team ' || n, c.slug || ' ' || n FROM "Contest" c, generate_series(1, 500) n WHERE slug = $1 RETURNING id)
    INSERT INTO "Submission" ("teamId", "fileName", source, sha256, status) SELECT id, 'a.ts', $2, encode(sha256($2), 'hex'), 'accepted' FROM team`,
    [slug, Buffer.from(FIRST)],
  );
  const { status, body } = await site.call('POST', `${path}/tournaments`, { body: { kind: 'friday' } });
  expect([status, body.error.code, body.error.params.matches]).toEqual([
    409,
    'too-many-matches',
    124_750_000,
  ]);
  expect(body.error.params.hours).toBeGreaterThan(1000);
  expect((await site.get(`${path}/forecast?minutes=40`)).fits).toMatchObject({ format: 'rated' });

  await site.patch(path, { settings: { matchesPerPairing: 10 } });
  const id = await start();
  await site.until(`/tournaments/${id}`, {
    matchesTotal: 1_247_500,
    matchesDone: expect.toSatisfy((done) => done > 0),
  });
  await site.post(`/tournaments/${id}/cancel`);
  const written = 'SELECT count(*)::int FROM "Match" JOIN "Tournament" t USING ("seriesId") WHERE t.id = $1';
  expect(await sql(written, [id])).toEqual([{ count: 2000 }]);
  expect((await site.get(`${path}/lookalikes`)).lookalikes).toHaveLength(5000);
});

test('the forecast counts a team whose first upload is still being checked, as a start would', async () => {
  const { path, teams } = await contestWith({ A: null, B: null, C: null, D: null, E: null });
  const statuses = {
    A: ['accepted', 'checking'],
    B: ['checking'],
    C: ['rejected', 'checking'],
    D: ['rejected'],
  };
  for (const [name, uploads] of Object.entries(statuses))
    for (const status of uploads)
      await sql(
        `INSERT INTO "Submission" ("teamId", "fileName", source, sha256, status) VALUES ($1, 'a.ts', $2, encode(sha256($2), 'hex'), $3)`,
        [teams[name].id, Buffer.from(FIRST), status],
      );
  expect(await site.get(`${path}/forecast`)).toMatchObject({ pairings: 3, matches: 6 });
});

/** Makes the server write 50 matches at once, where it would take thousands to fill a first lot. */
const FEWER_AT_ONCE = `if (process.argv[1]?.endsWith('server.js'))
  require('node:module').registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      if (!url.endsWith('services/server.js')) return loaded;
      const parts = String(loaded.source).split(/WRITTEN_AT_ONCE = \\w+/);
      if (parts.length !== 2) throw new Error('The server no longer sets WRITTEN_AT_ONCE.');
      return { ...loaded, source: parts.join('WRITTEN_AT_ONCE = 50') };
    },
  });`;

test('the matches of later batches are those that the format drew', async () => {
  const preload = join(scratch({ 'fewer.cjs': FEWER_AT_ONCE }), 'fewer.cjs');
  const own = await serveOnAnyDatabase({ env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  onTestFinished(() => own.stop());
  const { slug, start } = await own.contest(
    { A: FIRST, B: FIRST, C: FIRST },
    { matchesPerPairing: 40, rules: { position: 'XX./OO./...' } },
    'tictactoe',
  );
  expect((await own.finished(await start('friday'))).matchesDone).toBe(120);
  expect(await verifyArchive(own, `/contests/${slug}`)).toEqual([]);
});

test('on a rated ladder, a new entry plays only eight of the others', async () => {
  const entries = Object.fromEntries([...'ABCDEFGHIJK'].map((name) => [name, FIRST]));
  const { path } = await contestWith(entries, { practice: true, ladder: 'rated', moveMs: 50 }, 'tictactoe');
  const matches = 2 * (11 * 3 + [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8].reduce((a, b) => a + b));
  const { standings } = await site.until(`${path}/ladder`, { matchesDone: matches, matchesTotal: matches });
  const ratings = standings.map(({ rating }) => rating);
  expect([standings[0].team, ratings]).toEqual(['minimax', ratings.toSorted((a, b) => b - a)]);
  expect(ratings[0]).toBeGreaterThan(1500);
});

test("a stage's own points replace the references', and each week of a league is worth the same", async () => {
  const { path, run } = await contestWith({ A: runner(), B: runner(), C: runner(2) });
  await site.post(`${path}/references`, referenceForm('Slow', runner(3)));
  await site.patch(path, { settings: { pointsByReference: [{ name: 'Slow', points: 6 }] } });
  await site.patch(`${path}/stages/saturday`, { settings: { pointsByRank: [4, 3, 2, 1] } });
  expect(
    rows(await run('saturday'), 'points')
      .slice(0, 3)
      .sort(),
  ).toEqual(['A 1 4', 'B 1 4', 'C 3 2']);

  await site.patch(path, { settings: { pointsByReference: null } });
  await site.post(`${path}/preset`, { preset: 'league', weeks: 1 });
  expect((await run('week-1')).standings[0]).toMatchObject({ wins: 5, losses: 1, points: 8 });
});

test('a scheduled start that cannot be played is skipped, and later uploads are still taken', async () => {
  const { path, teams } = await contestWith({ A: null });
  await sql(
    `UPDATE "Stage" SET settings = '{"rules": {"rows": -1}}', "startsAt" = '2000-01-01'
     WHERE key = 'saturday' AND "contestId" = (SELECT "contestId" FROM "Team" WHERE id = $1)`,
    [teams.A.id],
  );
  await site.upload(teams.A, runner());
  await site.until(`${path}/overview`, {
    skippedStarts: [{ kind: 'saturday', said: { code: 'start-failed' } }],
  });
});
