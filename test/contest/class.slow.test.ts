// A contest that is a course's assignment: references, grades, people's data, co-organizers and an opening time.
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openDatabase } from '#store/database.ts';
import { verifyArchive } from '../support/archives.ts';
import { formOf, published, referenceForm, refusal } from '../support/client.ts';
import { joute, serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { doing, IDLER, runner } from '../support/strategies.ts';
import { zipOf } from '../support/zips.ts';

let site, db;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
  db = openDatabase(site.databaseUrl);
});
afterAll(async () => {
  await db.$disconnect();
  await site.stop();
});

const QUICK = { matchesPerPairing: 2, maxTurns: 40 };
const enrol = (slug, rows) =>
  site.post(
    `/contests/${slug}/teams/import`,
    formOf({ 'class.csv': ['Student,Email,Team', ...rows].join('\n') }),
  );
const lines = async (path) => (await site.get(path)).trim().split('\r\n');
const asStranger = (path) => site.call('GET', path, { token: null });

/** Every row of every table that a contest writes to, as text. */
async function dump() {
  const tables =
    await db.$queryRaw`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`;
  const rows = [];
  for (const { name } of tables.filter(({ name }) => name !== 'Worker'))
    for (const { row } of await db.$queryRawUnsafe(`SELECT t::text AS row FROM "${name}" t ORDER BY 1`))
      rows.push(`${name} ${row}`);
  return rows;
}

test('deleting a contest leaves nothing of it but a line in the audit log, even while it plays', async () => {
  const before = await dump();
  const { slug, teams, start } = await site.contest(
    { A: runner(), B: runner(1) },
    { ...QUICK, practice: true, moveMs: 50 },
  );
  await enrol(slug, ['One,1@x.org,A']);
  await site.post(`/contests/${slug}/references`, referenceForm('Easy', IDLER));
  await site.post(`/contests/${slug}/announcements`, { text: 'Pizza' });
  await site.post(`/contests/${slug}/cards`);
  await site.post(`/contests/${slug}/human-matches`, { opponent: 'random', seat: 0 }, teams.A.token);
  const { id } = await site.finished(await start('saturday'));
  await site.post(`/tournaments/${id}/rejudges`, { teams: [teams.A.id] });
  await site.patch(`/contests/${slug}`, { settings: { matchesPerPairing: 1000 } });
  await site.until(`/tournaments/${await start()}`, { matchesDone: expect.toSatisfy((done) => done > 0) });

  expect(refusal(await site.call('DELETE', `/contests/${slug}`))).toEqual([400, 'invalid-request']);
  expect((await site.call('DELETE', `/contests/${slug}?confirm=${slug}`)).status).toBe(200);
  await site.until('/queue', { workers: [{ busy: 0 }] });
  expect((await dump()).filter((row) => !before.includes(row))).toEqual([
    expect.stringMatching(/^AuditEntry .*delete-contest/),
  ]);
  expect((await site.call('GET', '/session', { token: teams.A.token })).status).toBe(401);
  expect(site.stderr).toBe('');
});

test('references give the grades, take no rank, and keep their source', async () => {
  const { slug, teams, start } = await site.contest(
    { Hare: runner(), Fox: runner(2), Snail: runner(4), Idle: null },
    QUICK,
  );
  await enrol(slug, [
    'One,1@x.org,Hare',
    '=Two,2@x.org,Fox',
    'Three,3@x.org,Snail',
    'Four,4@x.org,Idle',
    'Five,5@x.org,Hare',
  ]);
  const add = (name, source) =>
    site.call('POST', `/contests/${slug}/references`, { body: referenceForm(name, source) });
  const easy = (await add('Easy', runner(3, 'console.log("classified");'))).body;
  await add('Hard', runner(1));
  expect(refusal(await add('HARE', IDLER))).toEqual([409, 'name-taken']);
  const pointsByReference = [
    { name: 'Easy', points: 4 },
    { name: 'Hard', points: 6.5 },
  ];
  await site.patch(`/contests/${slug}`, { settings: { pointsByReference } });
  expect(refusal(await site.call('DELETE', `/references/${easy.id}`))).toEqual([409, 'gives-points']);
  expect(refusal(await site.call('GET', `/contests/${slug}/grades.csv`))).toEqual([409, 'no-points']);

  const { id, standings } = await site.finished(await start('saturday'));
  expect(standings.map(({ rank, team, points }) => `${rank} ${team} ${points}`)).toEqual([
    '1 Hare 6.5',
    'null Hard undefined',
    '2 Fox 4',
    'null Easy undefined',
    '3 Snail 0',
  ]);
  expect(await lines(`/tournaments/${id}/grades.csv`)).toEqual([
    'name,email,team,rank,points',
    'One,1@x.org,Hare,1,6.5',
    'Five,5@x.org,Hare,1,6.5',
    `"'=Two",2@x.org,Fox,2,4`,
    'Three,3@x.org,Snail,3,0',
    'Four,4@x.org,Idle,,0',
  ]);
  expect((await lines(`/contests/${slug}/grades.csv`)).slice(0, 2)).toEqual([
    'name,email,team,friday,saturday,total',
    'One,1@x.org,Hare,,6.5,6.5',
  ]);
  expect(await lines(`/tournaments/${id}/points.csv`)).toHaveLength(5);
  expect((await site.get(`/contests/${slug}/teams`, null)).teams).toHaveLength(4);

  const { token } = teams.Fox;
  const tried = await site.post(`/contests/${slug}/tries?house=Easy`, formOf({ 'a.ts': runner() }), token);
  await site.until(`/friendlies/${tried.key}`, { status: 'finished' });
  expect((await site.call('GET', `/submissions/${easy.latest.id}/source`, { token })).status).toBe(403);
  const paths = [
    `/friendlies/${tried.key}`,
    ...(await site.matches(id)).map((match) => `/matches/${match.id}`),
  ];
  expect(JSON.stringify(await Promise.all(paths.map((path) => site.get(path, token))))).not.toContain(
    'classified',
  );

  const { bytes } = await site.call('GET', `/contests/${slug}/archive.zip`);
  expect(String(Buffer.concat(Object.values(unzipSync(bytes))))).not.toContain('classified');
  const { stdout } = await joute(['verify', join(scratch({ 'a.zip': bytes }), 'a.zip'), '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    verified: true,
    tournaments: [{ standings: published(standings) }],
  });
});

test('erasing the people keeps the results, and leaves their names in no table', async () => {
  const { slug, teams, start } = await site.contest({ 'Zéphyr Quill': null, Owls: runner(1) }, QUICK);
  await enrol(slug, ['Zéphyr Quill,zq@x.org,Zéphyr Quill', 'Yarrow Quince,yq@x.org,Owls']);
  const solo = teams['Zéphyr Quill'];
  for (const source of ['{', 'let none;', doing('throw new Error();')])
    await site.verdict(await site.upload(solo, source, 'quill_zephyr.ts'));
  await site.get(
    `/submissions/${await site.upload(solo, runner(0, 'console.log(new Error().stack);'), 'quill_zephyr.ts')}/source`,
  );
  await site.post(`/contests/${slug}/announcements`, {
    text: 'QUINCE, Yarrow (yq@x.org): come to the desk with ZEPHYR QUILL.',
  });
  const { id, standings } = await site.finished(await start('saturday'));

  const traces = async () => (await dump()).filter((row) => /quill|quince|[zy]q@/i.test(row));
  expect(await traces()).not.toEqual([]);
  expect(await site.post(`/contests/${slug}/erase-people`)).toEqual({ erased: 2 });
  expect(await traces()).toEqual([]);
  expect((await site.get(`/tournaments/${id}`)).standings).toEqual([
    { ...standings[0], team: 'Team 1' },
    standings[1],
  ]);
  expect(await lines(`/tournaments/${id}/grades.csv`)).toHaveLength(1);
});

test.each([
  ['Student', "Student\nZéphyr O'Quill\nYarrow Quince"],
  ['Last name', "First name,Last name\nZéphyr,O'Quill\nYarrow,Quince"],
  ['Name', "Name,Student ID\nZéphyr O'Quill,20270001\nYarrow Quince,20270002"],
  ['Email', "Student,Email\nZéphyr O'Quill,zq@x.org\nYarrow Quince,yq@x.org"],
  ['Login', "Student,Login\nZéphyr O'Quill,zq2027\nYarrow Quince,yq2027"],
])('individuals whose teams are named by %s leave no name behind', async (column, roster) => {
  const { slug, start } = await site.contest({}, QUICK);
  const path = `/contests/${slug}`;
  const { teams } = await site.post(
    `${path}/teams/import?teamColumn=${column}`,
    formOf({ 'class.csv': roster }),
  );
  expect(teams.map(({ members }) => members[0].name)).toEqual(["Zéphyr O'Quill", 'Yarrow Quince']);
  const project = zipOf({
    'bot/IATeam01.ts': `import { note } from './zephyr_oquill/quillbrain';\n${runner(0, 'note();')}`,
    'bot/zephyr_oquill/quillbrain.ts': 'export const note = () => console.log(new Error().stack);',
    'bot/notes of Quill.txt': 'unused',
  });
  const upload = await site.upload({ ...teams[0], slug }, project, 'Quill.zip');
  await site.upload({ ...teams[1], slug }, runner(1));
  const tried = await site.post(`${path}/tries?house=DumbIA`, formOf({ 'a.zip': project }), teams[0].token);
  await site.until(`/friendlies/${tried.key}`, { status: 'finished' });
  await site.post(`${path}/announcements`, { text: 'Well done, ZEPHYR O’QUILL.' });
  const { id, standings } = await site.finished(await start('saturday'));
  await site.patch(`/teams/${teams[1].id}`, { name: 'Rockets' });

  expect(await site.post(`${path}/erase-people`)).toEqual({ erased: 2 });
  const name = /quill|quince|[zy]q[@2]/i;
  expect((await dump()).filter((row) => name.test(row.replace(/\\x\w+/g, '')))).toEqual([]);
  expect(JSON.stringify(await site.get(`/submissions/${upload}/files`))).not.toMatch(name);
  const files = unzipSync((await site.call('GET', `${path}/archive.zip`)).bytes);
  const entry = unzipSync(files[`tournaments/${id}/entries/IATeam01.zip`]);
  expect(String([Object.keys(entry), Buffer.concat(Object.values(entry))])).not.toMatch(name);
  const renamed = [
    { ...standings[0], team: 'Team 1' },
    { ...standings[1], team: 'Rockets' },
  ];
  expect((await site.get(`/tournaments/${id}`)).standings).toEqual(renamed);
  if (column !== 'Student') return;
  expect(await verifyArchive(site, path)).toEqual([]);
  expect(published((await site.finished(await start('saturday'))).standings)).toEqual(published(renamed));
});

test("individuals are public by number, their grades go into the teacher's file, and their ids are erased", async () => {
  const { slug, start } = await site.contest({}, QUICK);
  const path = `/contests/${slug}`;
  const list = 'Name,Student ID,Login\nSam Quince,0020270001,squin1\nSam Quince,0020270002,squin2\n';
  const send = (route, text) => site.call('POST', `${path}/${route}`, { body: formOf({ 'a.csv': text }) });
  expect(refusal(await send('teams/import', list))).toEqual([400, 'choose-column']);
  const { teams } = (await send('teams/import?individuals=1', list)).body;
  for (const [index, team] of teams.entries()) await site.upload({ ...team, slug }, runner(1 - index));
  const book = (...grades) =>
    `Username;Joute\r\n${grades.map((grade, at) => `squin${at + 1};${grade}\r\n`).join('')}`;
  expect(refusal(await send('gradebook?column=Joute', book('-')))).toEqual([409, 'no-points']);

  const { id, standings } = await site.finished(await start('saturday'));
  expect(standings.map(({ team }) => team)).toEqual(['Team 2', 'Team 1']);
  expect((await send('gradebook?column=Joute', book('-', '-', '-'))).body).toBe(
    book(standings[1].points, standings[0].points, '-'),
  );
  expect((await send('gradebook?column=Joute&preview=1', book('-'))).body).toMatchObject({
    matched: 1,
    unmatched: [],
    missing: [{ ids: ['squin2', '0020270002'], team: 'Team 2' }],
  });
  const person = /quince|squin|\b0*2027000[12]\b/i;
  const archive = unzipSync((await site.call('GET', `${path}/archive.zip`)).bytes);
  expect(String(Buffer.concat(Object.values(archive)))).not.toMatch(person);
  for (const open of [path, `${path}/teams`, `${path}/totals`, `/tournaments/${id}`])
    expect(String((await asStranger(open)).bytes)).not.toMatch(person);

  await site.post(`${path}/announcements`, { text: 'SQUIN1 and 20270002, come to the desk.' });
  await site.patch(`/teams/${teams[0].id}`, { name: 'squin1' });
  await site.post(`${path}/erase-people`);
  expect((await dump()).filter((row) => person.test(row.replace(/\\x\w+/g, '')))).toEqual([]);
});

test('an erasure leaves short words in sentences, and no upload can stop it', async () => {
  const { slug } = await site.contest();
  const path = `/contests/${slug}`;
  const roster = formOf({ 'class.csv': 'First name,Last name\nSorrel,Le\nAster,Do' });
  const { teams } = await site.post(`${path}/teams/import?teamColumn=Last name`, roster);
  const hard = zipOf({ 'main.ts': `${runner()}\n${`//${'from//'.repeat(49)}\n`.repeat(3400)}` });
  await site.verdict(await site.upload({ ...teams[0], slug }, hard, 'hard.zip'));
  await site.post(`${path}/announcements`, { text: 'Le tournoi est samedi, Aster Do.' });
  expect(await site.post(`${path}/erase-people`)).toEqual({ erased: 2 });
  expect((await site.get(path)).announcements[0].text).toBe('Le tournoi est samedi, ….');
  expect((await site.get(`${path}/teams`)).teams.map(({ name }) => name)).toEqual(['Team 1', 'Team 2']);
});

test("a deleted team's student leaves the audit log with it", async () => {
  const { slug } = await site.contest();
  const roster = formOf({ 'class.csv': 'Student\nVetch Sorrel\nAster Teasel' });
  const { teams } = await site.post(`/contests/${slug}/teams/import?teamColumn=Student`, roster);
  await site.call('DELETE', `/teams/${teams[0].id}`);
  const { entries } = await site.get(`/contests/${slug}/audit`);
  expect(entries.slice(0, 2).map(({ subject }) => subject)).toEqual(['#1', '…, Aster Teasel']);
});

test('a check that is stuck can be set aside, and its tournament goes on with the upload before', async () => {
  const { teams, start } = await site.contest({ A: runner(), B: runner(1) }, QUICK);
  const stuck = (await site.verdict(await site.upload(teams.A, runner(2)))).id;
  const { contestId } = await db.team.findUnique({ where: { id: teams.A.id } });
  const task = { kind: 'check', priority: 1, contestId, teamId: teams.A.id, attempts: 5, stuck: true };
  await db.submission.update({ where: { id: stuck }, data: { status: 'checking', task: { create: task } } });
  const id = await start();
  await site.until(`/tournaments/${id}`, { status: 'preparing', waitingFor: ['A'] });
  expect(await site.post(`/submissions/${stuck}/set-aside`)).toMatchObject({ status: 'rejected' });
  expect((await site.finished(id)).standings[0].team).toBe('A');
});

test("a hand-in goes to its author's team, and nothing that is stored names the author", async () => {
  const { slug } = await site.contest({}, QUICK);
  await enrol(slug, ['Zephyr Quill,zq4711@x.org,Otters', 'Bob Sample,bob@x.org,Minimax']);
  await db.member.updateMany({ where: { email: 'zq4711@x.org' }, data: { ids: ['884422'] } });
  const entry = "import { decidePlay as run } from './brain';\nexport const decidePlay = run;";
  const download = zipOf({
    'quillzephyrjunior_LATE_884422_501_minimax-1.ts': entry,
    'quillzephyrjunior_LATE_884422_502_brain-1.ts': runner(),
    'outsiderdee_8_503_IATeam01.ts': IDLER,
  });
  const { files } = await site.post(`/contests/${slug}/collect`, formOf({ 'all.zip': download }, 'files'));
  expect(files).toMatchObject([
    { team: { name: 'Otters' }, fate: 'new', isLate: true },
    { fate: 'part' },
    { team: null, fate: 'unknown-author' },
  ]);
  expect((await site.verdict(files[0].submission)).status).toBe('accepted');
  const { source, ...stored } = await db.submission.findUnique({ where: { id: files[0].submission } });
  const audit = (await db.auditEntry.findMany({ where: { action: 'collect' } })).map(
    ({ subject }) => subject,
  );
  expect(Object.keys(unzipSync(source))).toEqual(['minimax.ts', 'brain.ts', '.joute-entry']);
  expect(JSON.stringify([stored.fileName, stored.message, stored.warnings, audit])).not.toMatch(
    /quill|884422/i,
  );
});

test("after a wrong collection, a team's earlier entry is put back, after the deadline too", async () => {
  const { slug, teams } = await site.contest({ A: runner() });
  await site.patch(`/contests/${slug}`, { schedule: { deadline: new Date() } });
  const { files } = await site.post(`/contests/${slug}/collect`, formOf({ 'IATeam01.ts': IDLER }, 'files'));
  const entryIs = (entry) => site.until(`/teams/${teams.A.id}/submissions`, { entry });
  await entryIs(files[0].submission);
  await site.post(`/submissions/${files[0].submission}/set-aside`);
  await entryIs(teams.A.submission);
  const fateOf = async (source) =>
    (await site.post(`/contests/${slug}/collect?preview=1`, formOf({ 'IATeam01.ts': source }, 'files')))
      .files[0].fate;
  expect([await fateOf(runner()), await fateOf(IDLER)]).toEqual(['unchanged', 'left-out']);
  await entryIs((await site.post(`/submissions/${files[0].submission}/restore`)).id);
});

test('a co-organizer has their own link and their own lines, and is removed alone', async () => {
  const { slug } = await site.contest();
  const [first, second] = [
    await site.post('/organizers', { name: 'Lab A' }),
    await site.post('/organizers', { name: 'Lab B' }),
  ];
  await site.post(`/contests/${slug}/announcements`, { text: 'Pizza' }, first.token);
  expect((await site.get(`/contests/${slug}`, null)).announcements).toMatchObject([{ text: 'Pizza' }]);
  await site.call('DELETE', `/organizers/${first.id}`);
  expect((await site.get(`/contests/${slug}/audit`)).entries).toContainEqual(
    expect.objectContaining({ action: 'announce', actor: expect.stringContaining('Lab A') }),
  );
  const statuses = [first, second, site].map(
    async ({ token }) => (await site.call('GET', '/organizers', { token })).status,
  );
  expect(await Promise.all(statuses)).toEqual([401, 200, 200]);
});

test('until its opening, a contest shows its game to organizers alone', async () => {
  await site.post('/contests', {
    slug: 'surprise',
    name: 'Surprise',
    game: 'dobutsu',
    opening: '2099-01-01T00:00Z',
  });
  const team = {
    ...(await site.post('/contests/surprise/teams', { name: 'Early' }, null)),
    slug: 'surprise',
  };
  for (const path of [
    '/contests',
    '/contests/surprise',
    '/games',
    '/phrases/fr',
    '/contests/surprise/ladder',
  ])
    expect(String((await asStranger(path)).bytes), path).not.toMatch(/d[oō]butsu|giraffe/i);
  for (const path of ['', '/game.js', '/starter', '/types'])
    expect((await asStranger(`/games/dobutsu${path}`)).status).toBe(404);
  expect(refusal(await site.send(team, IDLER))).toEqual([403, 'not-open']);
  expect((await site.get('/contests/surprise')).game).toBe('dobutsu');

  await site.patch('/contests/surprise', { schedule: { opening: new Date() } });
  expect((await site.get('/contests/surprise', null)).game).toBe('dobutsu');
  expect((await asStranger('/games/dobutsu/starter')).status).toBe(200);
});
