// Zips that are hard to take apart, through the real server and worker.
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { makeTranslator } from '#core/text/phrasebook.ts';
import { openDatabase } from '#store/database.ts';
import { makeScrubber } from '../../apps/server/erasure/scrub.ts';
import { neutralUpload, storeNeutralUpload } from '../../apps/server/submissions/neutral.ts';
import { sha256Of } from '../../apps/server/submissions/submissions.ts';
import { formOf, refusal } from '../support/client.ts';
import { desk, joute, serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';
import { wasm } from '../support/wasm.ts';
import { PROJECT, zipOf } from '../support/zips.ts';

let site, db;
beforeAll(async () => {
  site = await serveOnAnyDatabase({ words: ['--jobs', 1] });
  db = openDatabase(site.databaseUrl);
});
afterAll(async () => {
  await db.$disconnect();
  await site.stop();
});

const translate = makeTranslator(JSON.parse(readFileSync('packages/sandbox/fr.json', 'utf8')));
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const empty = (count, name) => Object.fromEntries(many(count, (index) => [name(index), '']));
const pathsOf = async (id) => (await site.get(`/submissions/${id}/files`)).files.map(({ path }) => path);
const LONG_PATH = { 'IATeam01.ts': runner(), [`${'abc/'.repeat(16_000)}x.txt`]: '' };
const MANY_FILES = {
  'IATeam01.ts': `${many(LIMITS.projectFiles, (index) => `import './test/${index}';`).join('')}\n${runner()}`,
  ...empty(LIMITS.projectFiles, (index) => `test/${index}.ts`),
};

// The large zips are made before the server is called, since it would close an idle connection meanwhile.
const INNER = zipOf(empty(LIMITS.collectionEntries / 100, (index) => `.git/${index}`));
const CROWDED = zipOf(Object.fromEntries(many(100, (index) => [`${index}.zip`, INNER])));

const PAST_LIMITS = [
  ['a path of 64,000 characters', LONG_PATH, 'at most 512 characters'],
  ['a path in 33 folders', { 'IATeam01.ts': runner(), [`${'a/'.repeat(33)}x`]: '' }, 'and 32 folders'],
  ['4,000 files', { 'IATeam01.ts': runner(), ...empty(4000, (index) => `${index}.ts`) }, 'too many files'],
  [
    '10,001 entries',
    { 'IATeam01.ts': runner(), ...empty(10_000, (index) => `.${index}`) },
    'at most 10000 files and folders',
  ],
  [
    '20,000 imports',
    { 'IATeam01.ts': many(20_000, (index) => `import './${index}';`).join('\n') },
    'too many imports',
  ],
].map(([name, files, limit]) => [
  name,
  zipOf(files),
  Object.keys(files).filter((path) => path[0] !== '.'),
  limit,
]);

test.each(PAST_LIMITS)(
  'a zip with %s is rejected with the limit, and its files are still shown',
  async (_, zip, paths, limit) => {
    const { teams } = await site.contest({ A: null });
    const id = await site.upload(teams.A, zip, 'bot.zip');
    const { status, message } = await site.verdict(id);
    expect([status, message]).toEqual(['rejected', expect.stringContaining(limit)]);
    expect(translate(message)).toMatch(/au plus \d+/);
    expect(await pathsOf(id)).toEqual(paths);
  },
);

const CLUTTERED = zipOf({
  ...PROJECT,
  ...empty(2000, (index) => `.git/objects/${index}`),
  [`${'node_modules/some-package/'.repeat(30)}a.js`]: '',
});

test('node_modules and .git count toward no limit on files or paths, and the check stores what /files serves', async () => {
  const { teams } = await site.contest({ A: null });
  const id = await site.upload(teams.A, CLUTTERED, 'bot.zip');
  expect(await site.verdict(id)).toMatchObject({ status: 'accepted' });
  // Only what was stored can now give the files.
  await db.submission.update({ where: { id }, data: { source: Buffer.from('gone') } });
  expect((await pathsOf(id)).sort()).toEqual(Object.keys(PROJECT).sort());

  await site.get(`/contests/${teams.A.slug}/lookalikes`);
  expect(
    JSON.parse((await db.reading.findUnique({ where: { submissionId: id } })).fingerprint).runs,
  ).not.toEqual([]);
  await db.submission.delete({ where: { id } });
  expect(await db.reading.count({ where: { submissionId: id } })).toBe(0);
});

test('an entry that was accepted before the limits is shown and plays, and a new upload of it is rejected', async () => {
  const { teams, start } = await site.contest(
    { Old: null, B: runner() },
    { matchesPerPairing: 1, maxTurns: 4 },
  );
  const source = zipOf({ ...MANY_FILES, ...LONG_PATH, 'IATeam01.ts': MANY_FILES['IATeam01.ts'] });
  const data = {
    teamId: teams.Old.id,
    fileName: 'old.zip',
    source,
    sha256: sha256Of(source),
    status: 'accepted',
  };
  const { id } = await db.submission.create({ data });
  const { id: tournament } = await site.finished(await start());
  expect(await site.matches(tournament)).toMatchObject([{ reason: 'turn-limit' }]);
  expect(await pathsOf(id)).toHaveLength(LIMITS.projectFiles + 2);
  const again = await site.verdict(await site.upload(teams.Old, zipOf(MANY_FILES), 'old.zip'));
  expect(again.message).toContain('too many files');
});

test('a zip that has no project says why, and is opened only once', async () => {
  const { teams } = await site.contest({ A: null });
  const { id } = await site.verdict(await site.upload(teams.A, 'not a zip', 'bot.zip'));
  for (const source of [zipOf(PROJECT), zipOf(PROJECT)]) {
    const { status, body } = await site.call('GET', `/submissions/${id}/files`);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('is damaged')]);
    await db.submission.update({ where: { id }, data: { source } });
  }
});

test("one student's long path does not hold back a collection, and a crowded zip is refused", async () => {
  const { slug } = await site.contest({ A: null });
  const collect = (zip) =>
    site.call('POST', `/contests/${slug}/collect?preview=1`, { body: formOf({ 'all.zip': zip }, 'files') });
  expect((await collect(zipOf(LONG_PATH))).body.files).toMatchObject([
    { path: 'all.zip/IATeam01.ts', fate: 'new' },
    { path: 'all.zip/…x.txt', fate: 'too-large' },
  ]);
  const { status, body } = await collect(CROWDED);
  expect([status, body.error.message]).toEqual([400, expect.stringContaining('files and folders')]);
});

test('an upload that is given neutral paths shows no name, and its archive verifies', async () => {
  const { slug, teams, start } = await site.contest(
    { A: null, B: runner() },
    { matchesPerPairing: 1, maxTurns: 4 },
  );
  const project = {
    'zorglub.ts': "export { decidePlay } from './de zorglub/ia';\n// decidePlay:",
    'de zorglub/ia.ts': runner(),
  };
  const id = await site.upload(teams.A, zipOf({ ...project, '.joute-entry': 'zorglub.ts' }), 'Zorglub.zip');
  const { id: misnamed } = await site.verdict(await site.upload(teams.A, zipOf(project), 'a.ts'));
  await site.finished(await start());
  expect(await pathsOf(id)).toEqual(Object.keys(project));

  const library = { db, games: new Map() };
  const uploads = [await neutralUpload(library, id, 1), await neutralUpload(library, misnamed, 1)];
  expect(uploads[0].renamed).toEqual([
    ['de zorglub/ia.ts', 'file1.ts'],
    ['Zorglub.zip', 'IATeam01.zip'],
    ['zorglub.ts', 'IATeam01.ts'],
  ]);
  for (const upload of uploads) await db.$transaction((tx) => storeNeutralUpload(tx, upload));
  expect(await pathsOf(id)).toEqual(['IATeam01.ts', 'file1.ts']);
  for (const each of [id, misnamed]) {
    const { bytes } = await site.call('GET', `/submissions/${each}/source`);
    expect(Object.keys(unzipSync(bytes)).join()).toMatch(/^(?!.*zorglub).*file1/);
  }
  const { bytes } = await site.call('GET', `/contests/${slug}/archive.zip`);
  expect(await joute(['verify', 'a.zip'], { cwd: scratch({ 'a.zip': bytes }) })).toMatchObject({ code: 0 });
});

test('a list of students goes from a project, even if its code could open it', async () => {
  const { teams } = await site.contest({ A: null });
  const source = zipOf({
    'a.py': "def decide_play(state): open(f'{state.num_turn}.txt')",
    '0.txt': 'i,0,4',
    'group.txt': 'By Ann Example',
  });
  const data = {
    teamId: teams.A.id,
    fileName: 'a.zip',
    source,
    sha256: sha256Of(source),
    status: 'accepted',
  };
  const { id } = await db.submission.create({ data });
  const { bytes } = await neutralUpload({ db, games: new Map() }, id, 1, await makeScrubber(['Ann Example']));
  expect(Object.keys(unzipSync(bytes)).sort()).toEqual(['.joute-entry', '0.txt', 'IATeam01.py']);
});

const STARTER = readFileSync('packages/games/walle/starter.ts');

test('the verdict says which file plays, and an erasure takes the names of the others away', async () => {
  const { slug, teams } = await site.contest({ A: null });
  const zip = zipOf({
    'IATeamXX.ts': STARTER,
    'zorglub.ts': runner(),
    'zorglub.md': 'Zorglub',
    'a.bin': '\0',
  });
  const { id, contents } = await site.verdict(await site.upload(teams.A, zip, 'bot.zip'));
  expect(contents).toEqual({
    entry: 'zorglub.ts',
    unused: ['IATeamXX.ts', 'a.bin', 'zorglub.md'],
    unusedCount: 3,
  });
  expect((await site.get(`/submissions/${id}/files`)).files.at(-1)).toMatchObject({
    text: '',
    unshown: { size: 1 },
  });
  await site.call('POST', `/contests/${slug}/erase-people`);
  expect((await site.get(`/submissions/${id}`)).contents).toEqual({
    entry: 'IATeam01.ts',
    unused: [],
    unusedCount: 0,
  });
  expect(await pathsOf(id)).toEqual(['IATeam01.ts']);
});

test("a stored zip plays the team's file in place of its starter, unless that file does not compile", async () => {
  const { teams } = await site.contest({ A: null });
  for (const [own, entry] of [
    [runner(), 'bot.ts'],
    [`${runner()}{`, 'IATeamXX.ts'],
  ]) {
    const source = zipOf({ 'IATeamXX.ts': STARTER, 'bot.ts': own });
    const data = {
      teamId: teams.A.id,
      fileName: 'old.zip',
      source,
      sha256: sha256Of(source),
      status: 'accepted',
    };
    expect((await pathsOf((await db.submission.create({ data })).id))[0]).toBe(entry);
  }
});

test("the size limit is the contest's, and an entry outlives its lowering", async () => {
  const { slug, teams, start } = await site.contest(
    { A: null, B: runner() },
    { uploadMb: 2, matchesPerPairing: 1, maxTurns: 4 },
  );
  const weighing = (bytes) => ({
    'a.ts': `import net from './net.bin';\n${runner(0, 'net[0];')}`,
    'net.bin': bytes,
  });
  const tooLarge = (size) => ({
    status: 413,
    body: { error: { message: expect.stringContaining(`${size} MB`) } },
  });
  expect(await site.send(teams.A, Buffer.alloc(2 * 2 ** 20 + 1))).toMatchObject(tooLarge(2));
  const inflated = await site.verdict(
    await site.upload(teams.A, zipOf(weighing(Buffer.alloc(2 ** 21))), 'a.zip'),
  );
  expect(inflated.message).toContain('at most 2 MB');

  const { run } = desk({ ...weighing(randomBytes(1.5 * 2 ** 20)), '.env': '', 'rival.ts': runner(1) });
  const submit = () => run(['submit', 'a.ts', '--server', site.url, '--token', teams.A.token]);
  expect(await submit()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Sending a.ts, net.bin.'),
    stdout: expect.stringContaining('The file that plays is a.ts.'),
  });
  await site.patch(`/contests/${slug}`, { settings: { uploadMb: 1 } });
  expect(await submit()).toMatchObject({ code: 1, stderr: expect.stringContaining('at most 1 MB') });
  const { entry } = await site.get(`/teams/${teams.A.id}/submissions`);
  expect(await site.call('POST', `/submissions/${entry}/restore`)).toMatchObject(tooLarge(1));
  await db.reading.delete({ where: { submissionId: entry } });
  expect(await pathsOf(entry)).toEqual(['a.ts', 'net.bin']);
  const { id } = await site.finished(await start());
  expect(await site.matches(id)).toMatchObject([{ reason: 'turn-limit' }]);
});

test('WebAssembly has no way into a contest that has turned it off', async () => {
  const allowing = (...languages) => ({ settings: { languages } });
  const { slug, teams } = await site.contest(
    { A: null, B: null },
    { languages: ['typescript', 'webassembly'], maxTurns: 2, practice: false },
  );
  const path = `/contests/${slug}`;
  const beside = (source) => zipOf({ 'bot.ts': source, 'engine.wasm': wasm({}) });
  const source = `import engine from './engine.wasm';\n${runner(0, 'new WebAssembly.Instance(engine);')}`;
  const zip = beside(source);
  const used = await site.upload(teams.A, zip, 'a.zip');
  const unused = await site.upload(teams.B, beside(runner()), 'b.zip');
  for (const id of [used, unused]) expect((await site.verdict(id)).status).toBe('accepted');

  const alone = await site.call('PATCH', path, { body: allowing('python', 'webassembly') });
  expect([alone.status, alone.body.error.message]).toEqual([
    400,
    expect.stringContaining('allow TypeScript'),
  ]);
  await site.patch(path, allowing('typescript'));
  const stage = await site.call('PATCH', `${path}/stages/friday`, {
    body: allowing('typescript', 'webassembly'),
  });
  expect(refusal(stage)).toEqual([400, 'invalid-request']);
  expect((await site.get(`${path}/lookalikes`)).forbiddenLanguage).toEqual([teams.A.id]);

  const refer = (submissionId) =>
    site.call('POST', `${path}/references`, { body: { submissionId, name: 'R' } });
  expect(refusal(await refer(used))).toEqual([409, 'language-off']);
  expect((await refer(unused)).body).toMatchObject({ name: 'R' });

  const message = expect.stringContaining('WebAssembly is turned off');
  const { key } = await site.post(`${path}/tries?house=DumbIA`, formOf({ 'a.zip': zip }), teams.B.token);
  await site.until(`/friendlies/${key}`, { status: 'refused', message });
  expect(await site.verdict(await site.upload(teams.B, zip, 'a.zip'))).toMatchObject({
    status: 'rejected',
    message,
  });
  const { files } = await site.post(
    `${path}/collect`,
    formOf({ 'IATeam02.zip': beside(`${source}\n`) }, 'files'),
  );
  const { submission } = files.find((file) => file.submission !== undefined);
  expect(await site.verdict(submission)).toMatchObject({ status: 'rejected', message });
  const restored = await site.post(`/submissions/${used}/restore`);
  expect(await site.verdict(restored.id)).toMatchObject({ status: 'rejected', message });
});

test('the kit sends no secret that a source names', async () => {
  const { teams } = await site.contest({ A: null }, { languages: ['typescript', 'python'] });
  const source = "def decide_play(state): open('.env'), open('book.txt')";
  const { cwd, run } = desk({ 'a.py': source, '.env': 'KEY=1', 'book.txt': teams.A.token });
  const submit = () => run(['submit', 'a.py', '--server', site.url, '--token', teams.A.token]);
  expect(await submit()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("book.txt holds your team's token"),
  });
  writeFileSync(join(cwd, 'book.txt'), '');
  expect((await submit()).stderr).toContain('Sending a.py, book.txt.');
});
