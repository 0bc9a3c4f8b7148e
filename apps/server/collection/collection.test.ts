import * as fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { zipOf as zipOfTexts } from '../../../test/support/zips.ts';
import { unpack } from './files.ts';
import { planCollection } from './plan.ts';

const TEAMS = [
  ['Castors', 'Élève Un'],
  ['Loutres', 'Élève Deux'],
  ['Sofia Team 2', 'Élève Trois'],
].map(([name, student], index) => ({
  id: index + 1,
  number: index + 1,
  name,
  members: [{ name: student, email: `s${index + 1}@x.org`, ids: [] }],
  entry: null,
  latest: null,
}));

const strategy = (mark = '') => Buffer.from(`export const decidePlay = () => '${mark}';`);
const zipOf = (paths) => zipSync(Object.fromEntries(paths.map((path) => [path, strategy(path)])));

const offered = (languages = ['typescript'], starters = []) => ({
  settings: { languages, uploadMb: 1 },
  published: { starters, house: [] },
});

async function collect(bytes, choices = {}, languages = undefined) {
  const files = await unpack([{ fileName: 'all.zip', bytes }], 2 ** 20);
  return planCollection(files, TEAMS, [], { leaveOut: [], give: [], ...choices }, offered(languages));
}
const fates = (rows) => rows.map(({ team, fate }) => `${team?.number ?? '?'} ${fate}`);

test.each([
  ['Sofia Team 2-Élève Trois_101_assignsubmission_file_IATeam03.ts', '3 new'],
  ['Loutres-Élève Deux_102_assignsubmission_file/bot.ts', '2 new'],
  ['DEUX Eleve_102_assignsubmission_file_/src/main.ts', '2 new'],
  ['deuxeleve_late_501_9001_strategy-1.ts', '2 new'],
  ['hackathon-castors/strategy.ts', '1 new'],
  ['s2@x.org/bot.ts', '2 new'],
  ['Équipe 3\\bot.ts', '3 new'],
  ['Castors/IATeam02.ts', '? disputed'],
  ['Castors-Élève Deux_1_assignsubmission_file/bot.ts', '? disputed'],
  ['Élève Deux_1_assignsubmission_file/castors_v2.ts', '2 new'],
  ['Stranger_1_assignsubmission_file/castors/bot.ts', '? unknown-author'],
  ['s2/bot.ts', '2 new'],
  ['s2_bot.ts', '2 new'],
  ['castors.ts', '1 new'],
  ['IATeam01_2026_12_31.ts', '1 new'],
  ['iateam01_1_2_final.ts', '1 new'],
  ['rendu_2026_12_31_IATeam01.ts', '1 new'],
  ['Castors/bot_1_2_final.ts', '1 new'],
  ['info_101_2_rendus/IATeam01.ts', '1 new'],
  ['final-submissions/Castors/bot.ts', '1 new'],
  ['tp-loutres/Élève Un_1_assignsubmission_file/bot.ts', '1 new'],
  ['Castors/notes.txt', '1 misnamed'],
  ['somebody/bot.ts', '? misnamed'],
  ['IATeam09.ts', '? no-team'],
])('%s: %s', async (path, fate) => expect(fates(await collect(zipOf([path])))).toEqual([fate]));

test("a project's clutter is passed over, and does not count toward the limits", async () => {
  const objects = Array.from({ length: LIMITS.collectionFiles }, (_, index) => `.git/objects/${index}`);
  const clutter = [
    'node_modules/x/IATeam01.ts',
    '.history/IATeam01_2027.ts',
    'IATeam01.test.ts',
    'dist/IATeam01.d.ts',
  ];
  expect(await collect(zipOf([...objects, ...clutter, 'IATeam01.ts']))).toMatchObject([
    { path: 'all.zip/IATeam01.ts', fate: 'new' },
  ]);
});

test('zips inside are opened, to a limit, and a damaged or encrypted entry is named', async () => {
  const damaged = Buffer.from(zipSync({ 'IATeam02.ts': strategy() }, { level: 0 }));
  damaged[damaged.indexOf('export')] ^= 1;
  const encrypted = Buffer.from(zipOf(['IATeam03.ts']));
  encrypted[6] |= 1;
  encrypted[encrypted.indexOf('PK\x01\x02') + 8] |= 1;
  let deep = zipOf(['IATeam01.ts']);
  for (let depth = 0; depth < LIMITS.zipDepth; depth++) deep = zipSync({ 'in.zip': deep });
  const rows = await collect(
    zipSync({
      'Castors/a.zip': zipOf(['bot.ts']),
      'b.zip': damaged,
      'c.zip': encrypted,
      'cut.zip': damaged.subarray(0, 40),
      'deep.zip': deep,
    }),
  );
  expect(fates(rows)).toEqual(['1 new', '2 damaged', '3 encrypted', '? damaged', '? too-large']);
  expect(rows[1].path).toBe('all.zip/b.zip/IATeam02.ts');
});

test('the organizer leaves a file out, or gives it to another team', async () => {
  const zip = zipOf(['a/IATeam01.ts', 'b/IATeam01.ts', 'Castors/IATeam02.ts']);
  const [first, second, third] = await collect(zip);
  expect(fates([first, second, third])).toEqual(['1 ambiguous', '1 ambiguous', '? disputed']);
  expect(third.candidates.map(({ name }) => name)).toEqual(['Loutres', 'Castors']);
  expect(fates(await collect(zip, { leaveOut: [first.key], give: [`${third.key}:2`] }))).toEqual([
    '1 left-out',
    '1 new',
    '2 new',
  ]);
  await expect(collect(zip, { leaveOut: ['0123456789'] })).rejects.toThrow('changed since the preview');
});

test("a team gets at most one file, never one with another team's number, whatever the order", async () => {
  const path = fc
    .tuple(
      fc.constantFrom('', 'x/', 'Castors/', 'Loutres/', 'Élève Trois/'),
      fc.constantFrom('IATeam01.ts', 'IATeam2.ts', 'bot.ts', 'a.txt'),
    )
    .map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(path), async (paths) => {
      const rows = await collect(zipOf(paths));
      expect(await collect(zipOf(paths.toReversed()))).toEqual(rows.toReversed());
      const taken = rows.filter(({ fate }) => fate === 'new');
      expect(new Set(taken.map(({ team }) => team.id)).size).toBe(taken.length);
      for (const { path, team } of taken)
        expect(Number(/(\d)\.ts/.exec(path)?.[1] ?? team.number)).toBe(team.number);
    }),
  );
});

test('an untouched starter file gives way to any other strategy', async () => {
  const files = await unpack(
    [{ fileName: 'a.zip', bytes: zipOf(['Castors/IATeam01.ts', 'Castors/final.ts']) }],
    2 ** 20,
  );
  const rows = await planCollection(
    files,
    TEAMS,
    [],
    { leaveOut: [], give: [] },
    offered(undefined, [files[0].content]),
  );
  expect(fates(rows)).toEqual(['1 other-file', '1 new']);
});

const importing = (path) => `import { pick } from '${path}'; export const decidePlay = pick;`;
const HELPER = 'export const pick = () => "";';
const filesOf = ({ upload }) =>
  upload.fileName.endsWith('.zip')
    ? Object.keys(unzipSync(upload.bytes)).filter((path) => path[0] !== '.')
    : upload.fileName;

test.each([
  [
    'in folders',
    'Castors/app/src/bot.ts',
    '../lib/pick',
    'Castors/app/lib/pick.ts',
    ['src/bot.ts', 'lib/pick.ts'],
  ],
  ['in a folder that names no team', 'a/IATeam01.ts', './Pick.js', 'a/pick.ts', ['IATeam01.ts', 'pick.ts']],
  [
    'flat from Moodle',
    'Castors-Élève Un_1_assignsubmission_file_bot.ts',
    './pick',
    'Castors-Élève Un_1_assignsubmission_file_pick.ts',
    ['bot.ts', 'pick.ts'],
  ],
  ['flat from Canvas', 'uneleve_5_90_bot.ts', './pick', 'uneleve_5_91_pick.ts', ['bot.ts', 'pick.ts']],
])('a project %s is taken with what it imports', async (_, entry, specifier, helper, packed) => {
  const rows = await collect(
    zipOfTexts({ [entry]: importing(specifier), [helper]: HELPER, 'IATeam02.ts': strategy() }),
  );
  expect(fates(rows)).toEqual(['1 new', '1 part', '2 new']);
  expect([filesOf(rows[0]), filesOf(rows[2])]).toEqual([packed, 'IATeam02.ts']);
});

test.each([
  ['Castors/bot.ts', '../Loutres/pick', 'Loutres/pick.ts'],
  ['a/IATeam01.ts', '../b/pick', 'b/pick.ts'],
  ['b/IATeam01.ts', './IATeam02', 'b/pick.ts'],
])("%s cannot import %s, which may be a rival's", async (entry, specifier, helper) => {
  const rows = await collect(
    zipOfTexts({ [entry]: importing(specifier), [helper]: HELPER, 'b/IATeam02.ts': strategy() }),
  );
  expect(rows[0].upload.fileName).toBe(entry.split('/')[1]);
  expect(rows.map(({ fate }) => fate)).not.toContain('part');
});

test('a script that only calls the strategy is not taken for it', async () => {
  const files = {
    'Castors/run.ts': "import { decidePlay } from './bot'; decidePlay();",
    'Castors/bot.ts': strategy(),
  };
  expect(fates(await collect(zipOfTexts(files)))).toEqual(['1 other-file', '1 new']);
});

test('Python is collected only where it is turned on', async () => {
  const zip = zipOfTexts({
    'Castors/bot.py': 'import aide\ndef decide_play(state): ...',
    'Castors/aide.py': 'x = 1',
  });
  expect(fates(await collect(zip))).toEqual(['1 language-off', '1 misnamed']);
  const rows = await collect(zip, {}, ['typescript', 'python']);
  expect([fates(rows), filesOf(rows[0])]).toEqual([
    ['1 new', '1 part'],
    ['bot.py', 'aide.py'],
  ]);
});

test("a starter does not stand in for work that cannot be used, and Python's data goes with it", async () => {
  const python = 'def decide_play(state): open(name)';
  const bytes = zipSync({
    'Castors/IATeam01.ts': Buffer.from(`${strategy('starter')}\r\n`),
    'Castors/bot.py': Buffer.from(python),
    'Castors/data/net.pkl': Buffer.from([0]),
    'Castors/report.pdf': Buffer.from('Ann Example'),
  });
  const files = await unpack([{ fileName: 'all.zip', bytes }], 2 ** 20);
  const plan = (languages) =>
    planCollection(files, TEAMS, [], { leaveOut: [], give: [] }, offered(languages, [strategy('starter')]));
  expect(fates(await plan(['typescript'])).slice(0, 2)).toEqual(['1 other-file', '1 language-off']);
  const rows = await plan(['typescript', 'python']);
  expect(fates(rows)).toEqual(['1 other-file', '1 new', '1 part', '1 misnamed']);
  expect(filesOf(rows[1])).toEqual(['bot.py', 'data/net.pkl']);
});
