import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileOf, table } from '../../../test/support/table.ts';
import { zipOf } from '../../../test/support/zips.ts';
import { compileStrategy } from '../compile.ts';
import { withNeutralPaths } from './neutral.ts';
import { openProject } from './upload.ts';

const { play } = table();
const zipped = (files) => fileOf(zipOf(files), 'bot.zip');
async function renamed(zip, personal = []) {
  const project = await openProject(zip).catch(() => null);
  const { bytes, paths } = await withNeutralPaths(zip, project, { entryStem: 'IATeam07', personal });
  return { zip: fileOf(bytes, 'IATeam07.zip'), paths, files: unzipSync(bytes) };
}
async function played(zip) {
  const { moves, logs, detail } = await play(
    { name: 'Z', strategy: await compileStrategy(zip) },
    { maxTurns: 1 },
  );
  return { moves, logs, detail };
}

test.each([
  [
    'TypeScript',
    {
      'Zorglub/src/zorglub.ts': `import { one } from '../par Zorglub'; import two from "./Zorglub-2.js";
        import book from './zorglub.json'; import { Shape } from './zorglub_types'; import /* again */ './zorglub.json';
        export const decidePlay = () => (console.log(one, two, book, require( './zorglub3').three, '.'), 'i,0,4');`,
      'Zorglub/par Zorglub/index.ts': 'export const one = 1;',
      'Zorglub/src/zorglub-2.ts': Buffer.from(
        "\uFEFFimport { one } from '../par Zorglub/'; export default one + 1;",
        'utf16le',
      ),
      'Zorglub/src/zorglub3.js': 'exports.three = 3;',
      'Zorglub/src/zorglub_types.d.ts': 'export interface Shape {}',
      'Zorglub/src/zorglub.json': '[4]',
      'Zorglub/rapport de Zorglub.pdf': '',
    },
    '1 2 [4] 3 .\n',
    ['IATeam07.ts', 'file1.ts', 'file2.ts', 'file3.json', 'file4.d.ts', 'file5.js'],
  ],
  [
    'Python',
    {
      'zorglub bot.py': `import json, zorglub, zorglub_lib.aide_zorglub
import board
from zorglub_lib import aide_zorglub as a, zorglub_f
def decide_play(state):
    book = json.load(open('de zorglub/zorglub.json'))
    print(f"{zorglub.one!r:>2}", zorglub_lib.aide_zorglub.two, a.two, zorglub_f(), book, board.has(state.board))
    return 'i,0,4'`,
      'zorglub.py': 'one = 1',
      'board.py': 'has = bool',
      'zorglub_lib/__init__.py': 'from .zorglub_f import zorglub_f',
      'zorglub_lib/zorglub_f.py': 'def zorglub_f(): return 3',
      'zorglub_lib/aide_zorglub.py': 'from zorglub import one\ntwo = one + 1',
      'de zorglub/zorglub.json': '[4]',
    },
    ' 1 2 2 3 [4] True\n',
    expect.arrayContaining(['IATeam07.py', 'board.py']),
  ],
])('a project in %s loses its names, and plays as before', async (_, project, log, names) => {
  const before = zipped(project);
  const { zip, paths, files } = await renamed(before);
  expect([...paths.values()]).toEqual(names);
  expect([...paths.keys()]).toEqual(
    [...(await openProject(before)).files.keys()].filter((path) => !path.endsWith('.pdf')),
  );
  expect(
    Object.entries(files)
      .map(([path, bytes]) => `${path} ${Buffer.from(bytes)}`)
      .join(),
  ).not.toMatch(/zorglub/i);
  for (const each of [before, zip])
    expect(await played(each)).toEqual({ moves: ['i,0,4'], logs: [log], detail: '' });
  expect((await renamed(zip)).zip).toEqual(zip);
});

test("a module whose name the code also uses otherwise loses it, if it is known to be a student's", async () => {
  const zip = zipped({ 'a.py': 'import zorglub\ndef decide_play(s): s.zorglub', 'zorglub.py': '' });
  expect([...(await renamed(zip, ['zorglub'])).paths.values()]).toEqual(['IATeam07.py', 'part1.py']);
});

test.each([
  ["sys.path.append('par zorglub')\ndecide_play = __import__('zorglub').choose", []],
  [
    "sys.path.insert(0, os.path.join(os.path.dirname(__file__), 'par zorglub'))\nfrom zorglub import choose as decide_play",
    [],
  ],
  [
    "a, b = 'par zorglub', 'zorglub'\nsys.path.append(a)\ndecide_play = __import__(b).choose",
    ['par zorglub', 'zorglub'],
  ],
])('a name goes from the texts by which Python finds a folder or a module: %j', async (source, personal) => {
  const { zip, files } = await renamed(
    zipped({
      'IATeam01.py': `import os, sys\n${source}`,
      'par zorglub/zorglub.py': "choose = lambda state: 'i,0,4'",
    }),
    personal,
  );
  expect([Object.keys(files), Object.values(files).map((bytes) => Buffer.from(bytes))].join()).not.toMatch(
    /zorglub/,
  );
  expect(await played(zip)).toMatchObject({ moves: ['i,0,4'], detail: '' });
});

test.each([
  ["open(f'{state.num_turn}.txt')", { '0.txt': 'i,0,4' }],
  ["open(glob.glob('*.csv')[0])", { 'openings.csv': 'i,0,4' }],
  ["open(json.load(open('config.json'))[0])", { 'config.json': '["best.dat"]', 'best.dat': 'i,0,4' }],
])('text that only %s reaches is kept, and notes are not', async (opening, data) => {
  const source = `import glob, json\ndef decide_play(state): return ${opening}.read()`;
  const { zip, files } = await renamed(zipped({ 'a.py': source, 'README.md': 'Zorglub', ...data }));
  expect(
    Object.values(files)
      .map((bytes) => Buffer.from(bytes))
      .join(),
  ).not.toContain('Zorglub');
  expect(await played(zip)).toMatchObject({ moves: ['i,0,4'], detail: '' });
});

test('text that the code cannot reach is dropped', async () => {
  const source = "def decide_play(state): return open('book.json').read()";
  const { paths } = await renamed(zipped({ 'a.py': source, 'book.json': '', 'group.txt': 'Zorglub' }));
  expect([...paths.keys()]).toEqual(['a.py', 'book.json']);
});

test('a zip that has no project keeps its sources, and one that is damaged keeps nothing', async () => {
  const zip = zipped({ 'zorglub/a.ts': 'A', 'b.py': 'B', 'notes.zorglub': '', '.git/zorglub': '' });
  const { files, paths } = await renamed(zip);
  expect(Object.entries(files).map(([path, bytes]) => `${path} ${Buffer.from(bytes)}`)).toEqual([
    'file1.ts A',
    'file2.py B',
  ]);
  expect(paths.get('zorglub/a.ts')).toBe('file1.ts');
  expect((await renamed(fileOf(zip.bytes.subarray(0, 60), 'bot.zip'))).files).toEqual({});
});
