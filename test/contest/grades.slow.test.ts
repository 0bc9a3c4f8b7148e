// Extra teams cannot change a grade: confirming, deleting and disqualifying, through the API.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { verifyArchive } from '../support/archives.ts';
import { formOf, refusal } from '../support/client.ts';
import { serveOnAnyDatabase } from '../support/joute.ts';
import { runner } from '../support/strategies.ts';

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

/** Each team always beats those after it. */
const ordered = (names) => Object.fromEntries([...names].map((name, waits) => [name, runner(waits)]));
const rows = ({ standings }) =>
  standings.map(
    ({ team, rank, points, disqualified }) => `${team} ${disqualified ? 'out' : `${rank} ${points}`}`,
  );

async function contestWith(entries, settings) {
  const contest = await site.contest(entries, { matchesPerPairing: 2, openings: 'none', ...settings });
  const path = `/contests/${contest.slug}`;
  async function signUp(name, source) {
    const team = { ...(await site.post(`${path}/teams`, { name }, null)), slug: contest.slug };
    if (source) await site.verdict(await site.upload(team, source));
    return team;
  }
  const tryStart = (kind) => site.call('POST', `${path}/tournaments`, { body: { kind } });
  return {
    ...contest,
    path,
    signUp,
    tryStart,
    run: async (kind) => site.finished(await contest.start(kind)),
  };
}

test('a team that signed itself up plays Friday, and plays for points only once it is confirmed', async () => {
  const { path, signUp, tryStart, run } = await contestWith(ordered('AB'));
  const [friend, extra] = [await signUp('Friend', runner(3)), await signUp('Extra', runner(4))];
  await signUp('Idle');
  expect((await run('friday')).standings).toHaveLength(4);

  const refused = await tryStart('saturday');
  expect(refusal(refused)).toEqual([409, 'unconfirmed-teams']);
  expect(refused.body.error.params.teams).toEqual(['Friend', 'Extra']);
  expect((await site.get(`${path}/tournaments`)).tournaments).toHaveLength(1);
  expect((await site.get(`${path}/overview`)).toConfirm).toMatchObject({
    teams: [{ name: 'Friend' }, { name: 'Extra' }],
    stages: ['saturday'],
  });
  expect((await site.get('/session', friend.token)).team).toMatchObject({ confirmed: false });

  // Nor can Friday's result be made to count afterwards, by itself or through a cup.
  const weighed = await site.call('PATCH', `${path}/stages/friday`, { body: { weight: 1 } });
  const cup = { key: 'cup', name: 'Cup', format: 'knockout', from: { stage: 'friday', top: 2 } };
  const fed = await site.call('POST', `${path}/stages`, { body: cup });
  expect([weighed, fed].map(refusal)).toEqual(Array(2).fill([409, 'unconfirmed-teams']));

  await site.post(`${path}/teams/confirm`, { confirm: [friend.id], withdraw: [extra.id] });
  expect(rows(await run('saturday'))).toEqual(['A 1 8', 'B 2 5', 'Friend 3 3']);
});

test('a stage that feeds one with points needs confirmed teams too, unless the contest confirms none', async () => {
  const { path, signUp, tryStart } = await contestWith(ordered('AB'));
  await site.patch(`${path}/stages/saturday`, { from: { stage: 'friday', top: 2 } });
  await signUp('Extra', runner(3));
  expect(refusal(await tryStart('friday'))).toEqual([409, 'unconfirmed-teams']);
  expect(await site.patch(path, { confirmsTeams: false })).toMatchObject({ confirmsTeams: false });
  expect((await tryStart('friday')).status).toBe(201);
});

test('a run cannot be made to count if its teams came from one with an unconfirmed team', async () => {
  const { path, signUp, run } = await contestWith(ordered('AB'));
  const extra = await signUp('Extra', runner(3));
  await site.post(`${path}/teams/import`, formOf({ 'a.csv': 'Student,Team\nPrivate Name,Extra' }));
  expect((await site.get('/session', extra.token)).team).toMatchObject({ confirmed: false, members: [] });
  await site.post(`${path}/stages`, {
    key: 'cup',
    name: 'Cup',
    format: 'knockout',
    weight: 0,
    from: { stage: 'friday', top: 2 },
  });
  for (const kind of ['friday', 'cup']) await run(kind);
  await site.patch(`/teams/${extra.id}`, { withdrawn: true });
  await run('friday');
  const weighed = await site.call('PATCH', `${path}/stages/cup`, { body: { weight: 1 } });
  expect(refusal(weighed)).toEqual([409, 'unconfirmed-teams']);
});

test('a scheduled start fixes its cut-off, and waits for the answer', async () => {
  const { path, teams, signUp } = await contestWith(ordered('AB'));
  const extra = await signUp('Extra', runner(3));
  await site.patch(path, { schedule: { saturday: new Date(Date.now() + 2000).toISOString() } });
  const [{ id }] = (await site.until(`${path}/tournaments`, { tournaments: [{}] })).tournaments;
  await site.verdict(await site.upload(teams.A, runner(4)));
  expect(await site.get(`/tournaments/${id}`)).toMatchObject({ status: 'preparing', unconfirmed: ['Extra'] });
  await site.patch(`/teams/${extra.id}`, { confirmed: true });
  expect(rows(await site.finished(id))).toEqual(['A 1 8', 'B 2 5', 'Extra 3 3']);
});

test('an unconfirmed team with no accepted upload is on no public page, and a roster closes registration', async () => {
  const { path, signUp, run } = await contestWith({ ...ordered('AB'), Absent: null });
  await signUp('Rude name', 'not a strategy');
  await site.patch(`/teams/${(await signUp('Rude too')).id}`, { withdrawn: true });
  const { id, absent } = await run('saturday');
  expect(absent).toEqual(['Absent']);
  const pages = ['', '/standings.csv', '/points.csv?withdrawn=1'].map((end) => `/tournaments/${id}${end}`);
  for (const page of [...pages, `${path}/teams`, `${path}/totals`, `${path}/totals.csv`])
    expect(JSON.stringify(await site.get(page, null)), page).toMatch(/^(?!.*Rude).*Absent/);
  expect(JSON.stringify(await site.get(`${path}/teams`))).toContain('Rude name');

  const roster = formOf({ 'teams.csv': 'name\nListed' });
  await site.post(`${path}/teams/import?preview=1`, roster);
  expect(await site.get(path)).toMatchObject({ registrationOpen: true });
  await site.post(`${path}/teams/import`, roster);
  const late = await site.call('POST', `${path}/teams`, { token: null, body: { name: 'Stranger' } });
  expect(refusal(late)).toEqual([403, 'registration-closed']);
  expect((await site.get(`${path}/overview`)).teams.at(-1)).toMatchObject({
    name: 'Listed',
    confirmed: true,
  });
});

test('teams that never played are deleted with their practice, all or none', async () => {
  const first = 'export const decidePlay = (state: any) => state.legalMoves()[0];';
  const { slug, teams, start } = await site.contest(
    { A: first, B: first },
    { matchesPerPairing: 1 },
    'tictactoe',
  );
  const path = `/contests/${slug}`;
  await site.finished(await start());
  await site.patch(path, { settings: { practice: true, moveMs: 50 } });
  const extras = [];
  for (const name of ['X', 'Y']) extras.push({ ...(await site.post(`${path}/teams`, { name }, null)), slug });
  await site.upload(extras[0], first);
  await site.post(`${path}/human-matches`, { opponent: 'random' }, extras[1].token);
  const names = async () => (await site.get(`${path}/ladder`)).standings.map(({ team }) => team);
  await expect.poll(names).toContain('X');

  const ids = extras.map(({ id }) => id);
  const refused = await site.call('POST', `${path}/teams/delete`, { body: { teams: [...ids, teams.A.id] } });
  expect(refused.body.error).toMatchObject({ code: 'team-has-played', params: { teams: ['A'] } });
  expect(await site.post(`${path}/teams/delete`, { teams: ids })).toEqual({ deleted: 2 });
  expect((await site.get(`${path}/overview`)).teams).toMatchObject([
    { hasPlayed: true },
    { hasPlayed: true },
  ]);
  expect((await site.call('GET', '/session', { token: extras[0].token })).status).toBe(401);
  await site.until(
    `${path}/ladder`,
    expect.toSatisfy((ladder) => ladder.matchesDone === ladder.matchesTotal),
  );
  expect(await names()).not.toContain('X');
  expect((await site.call('DELETE', `${path}?confirm=${slug}`)).status).toBe(200);
});

test('a withdrawn team gives its place back, and needs one to return', async () => {
  const { path } = await contestWith({});
  const names = Array.from({ length: LIMITS.teamsPerContest }, (_, index) => `Team ${index + 1}`);
  const { teams } = await site.post(
    `${path}/teams/import`,
    formOf({ 'a.csv': ['name', ...names].join('\n') }),
  );
  const add = () => site.call('POST', `${path}/teams`, { body: { name: 'One more' } });
  expect(refusal(await add())).toEqual([409, 'contest-full']);
  await site.patch(`/teams/${teams[0].id}`, { withdrawn: true });
  expect((await add()).status).toBe(201);
  const back = await site.call('PATCH', `/teams/${teams[0].id}`, { body: { withdrawn: false } });
  expect(refusal(back)).toEqual([409, 'contest-full']);
  expect((await site.call('DELETE', `/teams/${teams[0].id}`)).status).toBe(200);
});

test('a disqualification changes every figure as its preview said, and can be undone', async () => {
  const { path, teams, run } = await contestWith(ordered('ABCD'));
  await site.post(`${path}/teams/import`, formOf({ 'a.csv': 'Student,Team\nFirst One,A\nSecond One,B' }));
  await site.post(`${path}/stages`, {
    key: 'cup',
    name: 'Cup',
    format: 'knockout',
    from: { stage: 'saturday', top: 4 },
  });
  const [final, cup] = [await run('saturday'), await run('cup')];
  const totals = await site.get(`${path}/totals`);

  const preview = await site.get(`/teams/${teams.A.id}/disqualification`);
  const blank = await site.call('PATCH', `/teams/${teams.A.id}`, { body: { disqualified: ' ' } });
  expect(blank.status).toBe(400);
  await site.patch(`/teams/${teams.A.id}`, { disqualified: 'Copied its code' });
  const after = [
    await site.get(`/tournaments/${cup.id}`, null),
    await site.get(`/tournaments/${final.id}`, null),
  ];
  expect(after.map(rows)).toEqual([
    ['B 1 8', 'C 2 5', 'D 2 5', 'A out'],
    ['B 1 8', 'C 2 5', 'D 3 3', 'A out'],
  ]);
  expect(after[1].standings.at(-1)).toEqual({
    rank: null,
    team: 'A',
    teamId: teams.A.id,
    disqualified: true,
    wins: 6,
    draws: 0,
    losses: 0,
  });
  expect(preview.tournaments.map((each) => each.after)).toEqual(after.map(({ standings }) => standings));
  expect(preview.totals).toEqual({ before: totals, after: await site.get(`${path}/totals`, null) });
  expect(preview.totals.after.rows.at(-1)).toMatchObject({ rank: null, total: 0, disqualified: true });
  expect(await site.get(`${path}/grades.csv`)).toMatch(/First One,,A,,0,0,0\r\nSecond One,,B,,8,8,16/);
  expect(await site.get(`/tournaments/${final.id}/grades.csv`)).toContain('First One,,A,disqualified,0');
  expect(JSON.stringify([after, preview.totals])).not.toContain('Copied');
  expect((await site.get('/session', teams.A.token)).team.disqualified).toBe('Copied its code');

  // A later run leaves it out, and gives the others the very same rows.
  const again = await run('saturday');
  expect((await site.get(`/tournaments/${again.id}`, null)).standings).toEqual(
    after[1].standings.slice(0, -1),
  );
  expect(await verifyArchive(site, path)).toEqual([]);
  expect(await verifyArchive(site, path, (manifest) => delete manifest.teams[0].disqualified)).not.toEqual(
    [],
  );

  await site.patch(`/teams/${teams.A.id}`, { disqualified: null });
  expect((await site.get(`/tournaments/${final.id}`)).standings).toEqual(final.standings);
  expect((await site.get(`/tournaments/${cup.id}`)).standings).toEqual(cup.standings);
  const { entries } = await site.get(`${path}/audit`);
  expect(entries.filter(({ action }) => /disqualif/.test(action)).map(({ subject }) => subject)).toEqual([
    'A',
    'A: Copied its code',
  ]);
});

test('a preset keeps the seal, and a disqualification during the reveal gives nothing more away', async () => {
  const { path, teams, run } = await contestWith(ordered('ABCD'));
  await site.patch(path, { sealed: true });
  const { stages } = await site.post(`${path}/preset`, { preset: 'league', weeks: 2 });
  expect(stages.map(({ sealed }) => sealed)).toEqual([true, true]);
  const { id } = await run('week-1');
  await site.post(`/tournaments/${id}/reveal`, { places: 2 });
  await site.patch(`/teams/${teams.D.id}`, { disqualified: 'Lost on purpose' });
  await site.patch(`/teams/${teams.A.id}`, { disqualified: 'Asked it to' });
  expect((await site.get(`/tournaments/${id}`, null)).standings).toEqual([]);
  await site.post(`/tournaments/${id}/reveal`, {});
  expect(rows(await site.get(`/tournaments/${id}`, null))).toEqual(['C 2 4', 'A out', 'D out']);
});
