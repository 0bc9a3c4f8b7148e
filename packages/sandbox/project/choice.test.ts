// Which file plays, and which files go with it.

import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInGameIds, loadGame } from '#games/load.ts';
import { readEveryStarter, readPublished } from '#games/starter.ts';
import { STRATEGY_OPTIONS } from '#games/types.ts';
import { zipOf } from '../../../test/support/zips.ts';
import { boundsOf } from './bounds.ts';
import { folderInMemory } from './folder.ts';
import { gatherLoose } from './loose.ts';
import { projectOf, storedForm } from './stored-form.ts';
import { openProject, packProject } from './upload.ts';
import { usedPart } from './used.ts';

const games = await Promise.all(builtInGameIds().map((id) => loadGame(id)));
const published = await readPublished(games);
const bounds = boundsOf({ uploadMb: 1 });
const open = (files) => openProject({ fileName: 'bot.zip', bytes: zipOf(files) }, bounds, published);
const pathsOf = ({ files }) => [...files.keys()].sort();

const TS = "export const decidePlay = () => '7';\n";
const PY = "def decide_play(state): return '7'\n";
const STARTER = readFileSync('packages/games/walle/starter.ts', 'utf8');
const HOUSE = readFileSync('packages/games/walle/house/DumbIA.ts', 'utf8');

describe('an untouched starter', () => {
  const SAVES = [
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => `\uFEFF${text.trimEnd()}`,
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text) => text.replaceAll('  ', '\t').replaceAll("'", '"').replace(/;$/gm, ''),
    (text) => `${text.includes('def ') ? '#' : '//'} Ann Example\n${text}`,
  ];

  test.each(games.map((loaded) => [loaded.game.id, loaded]))(
    "of %s gives way to the team's file, however it was saved",
    async (_, game) => {
      for (const language of ['en', 'fr'])
        for (const { fileName, bytes } of await readEveryStarter(game, language))
          for (const save of SAVES) {
            const files = { [fileName.replace('starter', 'IATeam07')]: save(String(bytes)), 'bot.ts': TS };
            expect((await open(files)).entry).toBe('bot.ts');
          }
    },
  );

  test.each([
    ['gives way to another language', { 'DumbIA.ts': HOUSE, 'bot.py': PY }, 'bot.py'],
    ['gives way to JavaScript of its name', { 'IATeamXX.js': TS }, 'IATeamXX.js'],
    ['gives way to a numbered file', { 'IATeam07.ts': TS, 'old.ts': TS }, 'IATeam07.ts'],
    ['plays beside a house strategy', { 'DumbIA.ts': HOUSE }, 'IATeamXX.ts'],
    ['plays once it is changed', { 'IATeamXX.ts': `${STARTER}let a;`, 'bot.ts': TS }, 'IATeamXX.ts'],
  ])('%s', async (_, files, entry) => {
    const project = await open({ 'IATeamXX.ts': STARTER, ...files });
    expect([project.entry, project.warnings]).toEqual([entry, undefined]);
  });

  test('does not settle a doubt between two files, and says so if it plays beside other code', async () => {
    await expect(open({ 'IATeamXX.ts': STARTER, 'a.ts': TS, 'b.ts': TS })).rejects.toThrow(
      'could play: a.ts, b.ts.',
    );
    const { warnings } = await open({
      'IATeamXX.ts': STARTER,
      'try.ts': "import { decidePlay } from './IATeamXX';",
    });
    expect(warnings).toEqual([expect.stringContaining('untouched starter')]);
  });

  test.each([
    ['bot.ts', "const best = () => '7';\nexport { best as decidePlay };"],
    ['bot.ts', "export default () => '7';"],
    ['bot.js', "module.exports = { decidePlay(state) { return '7'; } };"],
    ['bot.ts', "export function decideplay() { return '7'; }"],
    ['bot.py', 'from engine import best as decide_play'],
  ])('is refused beside a %s that holds %j', (name, source) =>
    expect(open({ 'IATeamXX.ts': STARTER, [name]: source })).rejects.toThrow(
      `would play in place of ${name}.`,
    ),
  );
});

describe('a zip', () => {
  test('is whole, with its tests, its types and the clutter that it names', async () => {
    const own = {
      'a.py': `open('.book')\n${PY}`,
      'x/y.pkl': '\0',
      'README.md': '',
      'tests/b.py': '',
      'globals.d.ts': '',
      'x/y.pyi': '',
      '.book': '',
    };
    const files = { '.DS_Store': '', '._globals.d.ts': '', 'joute/node.d.ts': '', 'joute/__init__.pyi': '' };
    const folders = {
      '.git/HEAD': '',
      '__pycache__/a.pyc': '',
      'venv/lib/c.py': '',
      'node_modules/x/index.d.ts': '',
      'env/Lib/site-packages/d.py': '',
      'e/lib/python3.12/site-packages/f/tests/g.py': '',
    };
    expect(pathsOf(await open({ ...own, ...files, ...folders }))).toEqual(Object.keys(own).sort());
    const zippedAgain = await open({ ...own, ...folders, '.joute-entry': 'a.py' });
    expect(pathsOf(zippedAgain)).toEqual(Object.keys(own).sort());
  });

  test('passes over tests that are too large, and names any other file that has no room', async () => {
    const large = ' '.repeat(600_000);
    const project = await open({
      'a.ts': `import './test/b';${TS}`,
      'test/b.ts': large,
      'test/c.ts': large,
      'd.txt': large,
    });
    expect([pathsOf(project), project.warnings]).toEqual([
      ['a.ts', 'test/b.ts'],
      [expect.stringMatching(/left out.*: d.txt\.$/)],
    ]);
  });

  test('is stored with every byte', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.string({ unit: 'binary' }), fc.uint8Array())), async (pairs) => {
        const files = new Map(pairs.map(([path, bytes]) => [path, Buffer.from(bytes)]));
        const project = { language: 'python', entry: 'a.py', files };
        expect(await projectOf({ unpacked: await storedForm(project) })).toEqual(project);
      }),
      { seed: 1 },
    ));

  test('keeps for an erasure only what it may use', async () => {
    const used = { 'a.py': `open('book.csv'), open(name)\n${PY}`, 'book.csv': '', 'net.pkl': '\0' };
    const project = await open({ ...used, 'README.md': 'Ann', 'team.csv': 'Ann', 'photo.png': '\0' });
    expect(pathsOf(await usedPart(project))).toEqual(Object.keys(used));
  });
});

describe('a file among others', () => {
  const AROUND = {
    'grid.py': 'from engine import search',
    'engine/__init__.py': '',
    'engine/search.py': '',
    'lib/extra.py': '',
    'book.json': '',
    'nets/a.bin': '',
    'w1.bin': '',
    'diary.txt': '',
    'report.pdf': '',
    'rival.py': PY,
    'rivals/bot.py': PY,
    'rivals/table.bin': '',
    'matches/a.json': '{"players":[],"seed":1,"settings":{}}',
    'link.txt': 'http://localhost/sign-in#abc',
    '.hidden': '',
  };
  function gather(entry, source, isOwnFolder, around = AROUND) {
    const files = new Map(Object.entries(around).map(([path, text]) => [path, Buffer.from(text)]));
    return gatherLoose(entry, Buffer.from(source), folderInMemory(files), { bounds, published, isOwnFolder });
  }

  test.each([
    ["# open diary.txt\nprint('diary.txt')", []],
    ['import grid', ['engine/__init__.py', 'engine/search.py', 'grid.py']],
    ["sys.path.append('lib'); import extra", ['lib/extra.py']],
    ["importlib.import_module('lib.extra')", ['lib/extra.py']],
    ["json.load(open('./Book.json'))['nets']", ['book.json']],
    ["os.listdir(os.path.join(here, 'nets'))", ['nets/a.bin']],
    ["open(f'w{n}.bin')", ['w1.bin']],
    ["open(name + '.txt')", []],
  ])('with %j takes %j', async (code, taken) => {
    expect(pathsOf(await gather('a.py', `${code}\n${PY}`, false))).toEqual(['a.py', ...taken]);
  });

  test('names what it left, only if it may open it', async () => {
    expect((await gather('a.py', PY, false)).warnings).toEqual([]);
    expect((await gather('a.py', `open(name)\n${PY}`, false)).warnings).toEqual([
      expect.stringContaining('left out: book.json, diary.txt'),
    ]);
  });

  test("takes its own folder, but no rival's files, matches, documents or links", async () => {
    expect(pathsOf(await gather('a.py', PY, true))).toEqual(['a.py']);
    expect(pathsOf(await gather('a.py', `open(name)\n${PY}`, true))).toEqual(
      ['a.py', ...Object.keys(AROUND).slice(0, 8)].sort(),
    );
  });

  test.each([
    ['from src.grid import size', ['src/a.py', 'src/grid.py']],
    ['import grid', ['a.py', 'grid.py']],
  ])('with %j is packed as %j', async (code, paths) => {
    const project = await gather('Ann/src/a.py', `${code}\n${PY}`, true, { 'Ann/src/grid.py': '' });
    expect(pathsOf(await openProject(await packProject(project)))).toEqual(paths);
  });

  test('takes a tsconfig.json only if it changes the play', async () => {
    const around = (compilerOptions) => ({
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      'package.json': '{"author":"Ann"}',
    });
    expect(pathsOf(await gather('a.ts', TS, true, around(STRATEGY_OPTIONS)))).toEqual(['a.ts']);
    expect(pathsOf(await gather('a.ts', TS, false, around({ experimentalDecorators: true })))).toEqual([
      'a.ts',
      'tsconfig.json',
    ]);
  });
});
