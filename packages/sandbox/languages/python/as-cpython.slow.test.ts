// The same projects are run by this machine's python3 and in the sandbox, and must print the same.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { seededRandom } from '#core/random.ts';
import { fileOf, table } from '../../../../test/support/table.ts';
import { zipOf } from '../../../../test/support/zips.ts';
import { compileStrategy } from '../../compile.ts';
import { withNeutralPaths } from '../../project/neutral.ts';
import { openProject } from '../../project/upload.ts';

const HAS_PYTHON =
  spawnSync('python3', ['-c', 'import sys; assert sys.version_info >= (3, 11)']).status === 0;
const FIRST_SEED = Number(process.env.JOUTE_FUZZ_SEED ?? 1);
const CASES = Number(process.env.JOUTE_FUZZ_CASES ?? 8);

const { play } = table();
const scratch = mkdtempSync(join(tmpdir(), 'joute-python-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const MOVE = "\ndef decide_play(state):\n    return 'i,0,4'\n";

/** A script is run from its own folder, and a package's member from the project's. */
function underCPython({ files, entry = 'IATeam01.py', isMember = false }) {
  const root = mkdtempSync(join(scratch, 'project-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  const name = (isMember ? entry : posix.basename(entry)).slice(0, -3).replaceAll('/', '.');
  const top = JSON.stringify(isMember ? root : dirname(join(root, entry)));
  const driver = `import sys; sys.path.insert(0, ${top}); import ${name}; ${name}.decide_play(None)`;
  const cwd = dirname(join(root, entry));
  return execFileSync('python3', ['-ISB', '-X', 'utf8', '-c', driver], { cwd, encoding: 'utf8' });
}

async function inSandbox(zip) {
  const contender = { name: 'P', strategy: await compileStrategy(zip) };
  const { logs, detail } = await play(contender, { maxTurns: 1, moveMs: 10_000 });
  return logs[0] + detail;
}

/** It must also print the same once it has lost its names for an archive. */
async function expectSame(project) {
  const expected = underCPython(project);
  expect(expected).not.toBe('');
  const zip = fileOf(zipOf(project.files), 'bot.zip');
  const shown = JSON.stringify(project, null, 1);
  expect(await inSandbox(zip), shown).toBe(expected);
  const { bytes } = await withNeutralPaths(zip, await openProject(zip), {
    entryStem: 'IATeam07',
    personal: [],
  });
  expect(await inSandbox(fileOf(bytes, 'IATeam07.zip')), `Renamed: ${shown}`).toBe(expected);
}

const MAKE_BOOK = `import sqlite3, sys
book = sqlite3.connect(':memory:')
book.execute('create table book as select 4')
sys.stdout.buffer.write(book.serialize())`;

const script = (source, others = {}) => ({ files: { 'IATeam01.py': source + MOVE, ...others } });

test.skipIf(!HAS_PYTHON).each([
  [
    'streams',
    script(`import io, sys
sys.stdout.reconfigure(encoding='utf-8', line_buffering=True); sys.stdin.reconfigure(errors='replace')
print('é', sys.stdout.isatty(), sys.stdout.fileno(), sys.stdout is sys.__stdout__, sys.stdout.writable())
sys.stdout.buffer.write(b'bytes\\n')
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')
print('buffered')`),
  ],
  [
    'a file that is mapped into memory',
    script(
      `import mmap
with open('book.bin', 'rb') as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as book: print(book[1:], book.size())`,
      { 'book.bin': Buffer.from([0, 1, 255]) },
    ),
  ],
  [
    'an opening book in SQLite',
    script("import sqlite3\nprint(sqlite3.connect('book.db').execute('select * from book').fetchall())", {
      'book.db': HAS_PYTHON && execFileSync('python3', ['-c', MAKE_BOOK]),
    }),
  ],
  [
    'deep recursion and long chains',
    script(`import collections, functools, sys
sys.setrecursionlimit(20000)
@functools.cache
def count(n): return n and 1 + count(n - 1)
@functools.lru_cache(None)
def best(n): return n and max(best(n - step) + 1 for step in [1])
class Node:
    def __init__(self, before): self.before = before
class Slotted(Node): __slots__ = ('other',)
for link in [lambda c: (1, c), lambda c: [c], lambda c: {1: c}, Node, Slotted, lambda c: collections.deque([Node(c)])]:
    chain = None
    for _ in range(60000): chain = link(chain)
print(count(4000), best(2000))`),
  ],
  [
    'an entry that its helper imports, and a pickle of their classes',
    script(
      `import pickle
print('once', __name__ == '__main__')
class Own: pass
import helper
print(helper.IATeam01.Own is Own, type(pickle.loads(pickle.dumps(Own()))) is Own, pickle.load(open('net.pkl', 'rb')).size)`,
      { 'helper.py': 'import IATeam01', 'model.py': 'class Net: size = 3', 'net.pkl': 'cmodel\nNet\n(tR.' },
    ),
  ],
  [
    'modules that Joute itself uses, and those that no project can replace',
    script(
      `import ast, js, joute, linecache, os, time, traceback, typing, json.decoder
from collections.abc import Sized
print(ast.own, js.own, joute.own, linecache.own, traceback.own, typing.own, json.decoder.own, hasattr(os, 'own'), hasattr(time, 'own'), isinstance([], Sized))`,
      Object.fromEntries(
        'ast js joute linecache os time traceback typing json/__init__ json/decoder collections/loose old/collections'
          .split(' ')
          .map((name) => [`${name}.py`, 'own = 1']),
      ),
    ),
  ],
  [
    'encodings, and files that would be refused if they were used',
    script(
      "import latin\nprint(latin.word, open('notes.txt', encoding='cp1252').read(), open('mark.txt', 'rb').read())",
      {
        'latin.py': Buffer.from("# coding: latin-1\nimport empty\nword = 'été'", 'latin1'),
        'empty.py': '',
        'notes.txt': Buffer.from('é', 'latin1'),
        'mark.txt': '\uFEFFa\r\n',
        'draft.py': Buffer.from("```\nprint 'é\0", 'latin1'),
      },
    ),
  ],
  [
    'a zip of one package, which imports itself by name',
    {
      files: {
        'bot/__init__.py': "print('first')\nfrom .IATeam01 import decide_play",
        'bot/IATeam01.py': `import queue, bot.queue\nfrom . import queue as own\nprint(queue.Queue.__name__, own is bot.queue)${MOVE}`,
        'bot/queue.py': '',
      },
      entry: 'bot/IATeam01.py',
      isMember: true,
    },
  ],
  [
    'a folder that is only left once the README is gone',
    {
      files: {
        'README.md': '',
        'src/IATeam01.py': `from src.aid import one\nprint(one, open('../src/two.txt').read())${MOVE}`,
        'src/aid.py': 'one = 1',
        'src/two.txt': '2',
      },
      entry: 'src/IATeam01.py',
      isMember: true,
    },
  ],
])('%s', (_, project) => expectSame(project));

const MODULES = 'alpha beta board engine statistics queue random string copy select_move calendar'.split(' ');
const FOLDERS = ['lib', 'tools', 'data', 'engine_v2', 'books'];

/** Each module prints as it runs, so the output shows which were found, in what order, and how often. */
function makeProject(seed) {
  const random = seededRandom(seed, 0);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const take = (items) => items.splice(Math.floor(random() * items.length), 1)[0];
  const [modules, folders] = [[...MODULES], [...FOLDERS]];
  const home = pick(['', '', 'src/', 'my bot/']);
  const files = { 'notes.md': 'Notes' };
  let count = 0;
  const add = (path, source = '') => {
    files[posix.join(home, path)] = `mark = ${++count}\nprint('ran', mark)\n${source}`;
  };
  const show = (module) => `print(getattr(${module}, 'mark', 'standard'))`;
  const near = (name) =>
    pick([`'${name}'`, `os.path.join(HERE, '${name}')`, `str(Path(__file__).parent / '${name}')`]);

  const uses = [
    (name) => {
      add(`${name}.py`);
      return pick([
        `import ${name}\n${show(name)}`,
        show(`importlib.import_module('${name}')`),
        show(`__import__('${name[0]}' + '${name.slice(1)}')`),
      ]);
    },
    (name, folder) => {
      add(`${folder}/${name}.py`);
      return `sys.path.${pick(['append(', 'insert(0, '])}${near(folder)})\nimport ${name}\n${show(name)}`;
    },
    (name, folder) => {
      const other = take(modules);
      add(`${folder}/__init__.py`, `__all__ = ['${name}']`);
      add(
        `${folder}/${name}.py`,
        pick([`from . import ${other}`, `from .${other} import mark`, `import ${folder}.${other}`]),
      );
      add(`${folder}/${other}.py`);
      return `from ${folder} import *\n${show(name)}`;
    },
    (name, folder) => {
      add(`${folder}/deep/${name}.py`, 'from ..shared import mark');
      add(`${folder}/shared.py`);
      const found = pick([
        `import ${folder}.deep.${name} as it`,
        `it = importlib.import_module(f'${folder}.deep.{"${name}"}')`,
      ]);
      return `${found}\n${show('it')}`;
    },
    (name, folder) => {
      add(`${folder}/${name}.py`);
      const spec = `importlib.util.spec_from_file_location('loaded', ${near(`${folder}/${name}.py`)})`;
      return `spec = ${spec}\nspec.loader.exec_module(importlib.util.module_from_spec(spec))`;
    },
    (name, folder) => {
      const extension = pick(['.bin', '.json', '.dat', '']);
      for (const index of [1, 2])
        files[posix.join(home, folder, name + index + extension)] = pick([
          `text ${++count}\n`,
          Buffer.from([0, 200, ++count]),
        ]);
      return pick([
        `print(open(${near(`${folder}/${name}1${extension}`)}, 'rb').read())`,
        `for n in 1, 2: print(open(f'${folder}/${name}{n}${extension}', 'rb').read())`,
        `for each in sorted(os.listdir(${near(folder)})): print(each, os.path.getsize('${folder}/' + each))`,
        `print([each.read_bytes() for each in sorted(Path('${folder}').glob('*${extension}'))])`,
        `os.chdir('${folder}'); print(os.path.exists('${name}2${extension}')); os.chdir(HERE)`,
      ]);
    },
  ];
  const steps = Array.from({ length: 4 }, () => pick(uses)(take(modules), take(folders)));
  const top =
    'import importlib.util, os, sys\nfrom pathlib import Path\nHERE = os.path.dirname(os.path.abspath(__file__))';
  files[`${home}IATeam01.py`] = [top, ...steps, MOVE].join('\n');
  return { files, entry: `${home}IATeam01.py` };
}

test.skipIf(!HAS_PYTHON).each(Array.from({ length: CASES }, (_, index) => FIRST_SEED + index))(
  'a made-up project, from seed %i',
  (seed) => expectSame(makeProject(seed)),
);
