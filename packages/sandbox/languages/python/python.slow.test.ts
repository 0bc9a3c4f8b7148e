// Python strategies, in real isolates.
import { describe, expect, test } from 'vitest';
import { findRecordProblem, replayRecord } from '#core/match/replay.ts';
import { CONTEST_DEFAULTS, makeMatchSettings } from '#core/match/settings.ts';
import { loadOwnGame } from '#games/load.ts';
import { fileOf, table } from '../../../../test/support/table.ts';
import { zipOf } from '../../../../test/support/zips.ts';
import { checkStrategy } from '../../check.ts';
import { compileStrategy } from '../../compile.ts';
import { STANDARD_MODULES } from './standard-modules.ts';

const { game, sandbox, play } = table();
const pythonOf = async (source, name = 'IATeam01.py') => ({
  name: 'P',
  strategy: await compileStrategy(fileOf(source, name)),
});
/** `body` begins on line 3. */
const doing = (body, top = 'pass') =>
  `${top}\ndef decide_play(state):\n    ${body.replaceAll('\n', '\n    ')}\n    return state.legal_moves()[0]\n`;
const run = async (source, chosen) => play(await pythonOf(source), { maxTurns: 4, moveMs: 2000, ...chosen });

/** Each line prints its value, or the name of its exception. */
async function valuesOf(lines, top = 'pass') {
  const show = `${top}\ndef show(text, state):\n    try: print(repr(eval(text)))\n    except Exception as error: print(type(error).__name__)`;
  const body = lines.map((line) => `show(${JSON.stringify(line)}, state)`).join('\n');
  const { logs, detail } = await run(doing(body, show), { maxTurns: 1, moveMs: 10_000 });
  expect(detail).toBe('');
  return Object.fromEntries(
    logs[0]
      .trimEnd()
      .split('\n')
      .map((value, at) => [lines[at], value]),
  );
}

test('the state is the same, in snake case', async () => {
  const placed = "state.play('i,0,4').play('i,10,2')";
  const expected = {
    '[state.id_in_party, state.to_move, state.num_turn, state.turns_left, state.seats]': '[0, 0, 0, 1, 2]',
    'state.legal_moves()[:2]': "['i,0,0', 'i,0,1']",
    'state.board.current_position(0)': 'None',
    "state.play('i,0,4').board.current_position(0)": '[0, 4]',
    "state.play('i,0,4').history": "['i,0,4']",
    "state.play('i,0,4').outcome().reason": "'turn-limit'",
    "state.play('i,0,4').outcome()['winner']": 'None',
    "state.play_all(('i,0,4', None)).history": "['i,0,4']",
    '[state.board.walls_left(1), state.board.is_north_wall(1, 1), state.board.rows]': '[10, False, 11]',
    '0 < state.time_left_ms() <= 10000': 'True',
    'copy.deepcopy([state])[0] is state': 'True',
    [placed]: 'ValueError',
    'state.play(4)': 'TypeError',
    'state.play(print)': 'TypeError',
    'state.legalMoves()': 'AttributeError',
    "setattr(state, 'num_turn', 3)": 'AttributeError',
  };
  expect(await valuesOf(Object.keys(expected), 'import copy')).toEqual(expected);
});

test("an organizer's game has it too", async () => {
  const dilemma = await loadOwnGame('examples/dilemma');
  const names = await pythonOf(doing("print(*[name for name in dir(state.board) if name[0] != '_'])"));
  const settings = makeMatchSettings(dilemma.game, { maxTurns: 2 });
  const record = await sandbox.play(dilemma, [names, names], { settings, seed: 1, secret: 'ab'.repeat(16) });
  expect([record.faults, record.logs[0]]).toEqual([[], expect.stringMatching(/^([a-z_]+[ \n])+$/)]);
});

test('the standard library works, without files, the network, processes or JavaScript', async () => {
  const expected = {
    'json.dumps(statistics.median([1, 2, 4]))': "'2'",
    "__import__('hashlib').sha256(b'').hexdigest()[:8]": "'e3b0c442'",
    "__import__('sqlite3').connect(':memory:').execute('select 1 + 1').fetchone()": '(2,)',
    "__import__('zlib').decompress(__import__('zlib').compress(b'a'))": "b'a'",
    "__import__('unittest').TestCase.__name__": "'TestCase'",
    "__import__('datetime').datetime.now().year > 2000": 'True',
    'deep(200)': '200',
    [`{n for n in __import__('sys').stdlib_module_names if n[0] != '_'} ^ set(${JSON.stringify([...STANDARD_MODULES])})`]:
      'set()',
    "open('/etc/passwd')": 'FileNotFoundError',
    "open('notes.txt', 'w')": 'PermissionError',
    "open('/tmp/notes.txt', 'w')": 'PermissionError',
    "open(__file__, 'a')": 'PermissionError',
    "os.chmod('/tmp', 0o777)": 'OSError',
    "sorted(os.listdir('/'))": "['dev', 'home', 'lib', 'strategy', 'tmp']",
    "os.system('true') == 0": 'False',
    'os.fork()': 'OSError',
    "__import__('subprocess').run('true')": 'OSError',
    "__import__('socket').socket()": 'OSError',
    "__import__('threading').Thread().start()": 'RuntimeError',
    'input()': 'EOFError',
    ...Object.fromEntries(
      ['js', 'pyodide.code', 'pyodide_js', 'ctypes', 'numpy'].map((name) => [
        `__import__('${name}')`,
        'ModuleNotFoundError',
      ]),
    ),
  };
  const top =
    'import functools, json, os, statistics\n@functools.cache\ndef deep(n): return n and 1 + deep(n - 1)';
  expect(await valuesOf(Object.keys(expected), top)).toEqual(expected);
});

test('even with raw memory, it reaches no JavaScript', async () => {
  const { reason, detail } = await run(
    doing(
      "import sys\ndel sys.modules['ctypes'], sys.modules['_ctypes']\nimport ctypes\nctypes.pythonapi.emscripten_run_script(b'1')",
    ),
    { moveMs: 10_000 },
  );
  expect([reason, detail]).toEqual([
    'crash',
    expect.stringMatching(/^Python was stopped, because it called/),
  ]);
});

test('chance follows the seed, and nothing is left of the last match', async () => {
  const source = doing(
    'print(hasattr(sys, "mark"), random.random(), os.urandom(2), list({"a", "b", "c"}))\nsys.mark = 1',
    'import os, random, sys',
  );
  const python = await pythonOf(source);
  const logs = [];
  for (const seed of [1, 2, 1]) logs.push((await play(python, { seed, maxTurns: 3 })).logs);
  expect(logs[2]).toEqual(logs[0]);
  expect(logs[1][0]).not.toBe(logs[0][0]);
  expect(
    logs.map((each) =>
      each
        .join('')
        .match(/True|False/g)
        .join(),
    ),
  ).toEqual(Array(3).fill('False,True'));
});

test("its clocks show the CPU time that is charged, and the interpreter's start is not in it", async () => {
  const { cpuMs, logs } = await run(doing('print(time.perf_counter())\ntime.sleep(0.1)', 'import time'));
  expect(cpuMs[0]).toBeGreaterThanOrEqual(100);
  // The difference is the time to load this short file.
  expect(Number(logs[2]) - Number(logs[0])).toBeCloseTo(cpuMs[0] / 1000, 1);
});

test("a traceback shows the team's own files and lines, and a project may read its data", async () => {
  const zip = zipOf({
    'bot/IATeam01.py': doing(
      'print(BOOK, end="")\nworth(0)',
      'from tools.score import worth; from .book import BOOK',
    ),
    'bot/book.py': "import json\nBOOK = json.load(open('book.json'))",
    'bot/book.json': '["é"]',
    'bot/tools/score.py': 'import statistics\ndef worth(x):\n    return statistics.mean([])',
  });
  const { reason, detail, logs } = await play(await pythonOf(zip, 'bot.zip'), { moveMs: 5000 });
  expect([reason, logs[0]]).toEqual(['crash', "['é']"]);
  expect(detail.match(/File .*|\S*Error.*/g)).toEqual([
    'File "IATeam01.py", line 4, in decide_play',
    'File "tools/score.py", line 3, in worth',
    'statistics.StatisticsError: mean requires at least one data point',
  ]);
});

test('a file is found in any case, and an error is explained whatever modules the project hides', async () => {
  const zip = zipOf({
    'IATeam01.py': doing(
      "print(open('data/BOOK.txt').read())\nstate.legal_move()",
      'import ast, re, difflib',
    ),
    'Data/book.txt': 'found',
    ...Object.fromEntries(
      ['ast', 're', 'difflib', 'tokenize', 'unicodedata'].map((name) => [`${name}.py`, '']),
    ),
  });
  const python = await pythonOf(zip, 'bot.zip');
  expect(python.strategy.warnings).toEqual([expect.stringContaining('import unicodedata gives your')]);
  const { detail, logs } = await play(python, { moveMs: 5000 });
  expect([logs[0], detail]).toEqual([
    'found\n',
    expect.stringMatching(/line 4.*\^.*Did you mean: 'legal_moves'/s),
  ]);
});

describe('the upload check', () => {
  const settings = {
    ...CONTEST_DEFAULTS,
    ...makeMatchSettings(game.game, { maxTurns: 2, moveMs: 5000 }),
    languages: ['python'],
  };
  const check = (files) =>
    checkStrategy(sandbox, game, settings, compileStrategy(fileOf(zipOf(files), 'bot.zip')));

  test.each([
    [
      { 'a.py': doing('if x = 1: pass') },
      /^Syntax error in the file a.py, line 3\.\n.*if x = 1.*SyntaxError/s,
    ],
    [
      { 'a.py': doing('import lib.b'), 'lib/b.py': 'x = 1\n  y = 2' },
      /^Syntax error in the file lib\/b.py, line 2\./,
    ],
    [{ 'a.py': doing("eval('1 +')") }, /^Crash /],
    [
      { 'a.py': doing('pass', 'import numpy') },
      /No module named 'numpy'\nJoute has only the standard library/,
    ],
    [{ 'a.py': doing('import tkinter') }, /lacks this part of the standard library/],
    [{ 'a.py': doing('import tempfile; tempfile.mkstemp()') }, /A strategy cannot write files/],
  ])('names the cause of a refusal', async (files, message) => {
    expect(await check(files)).toMatchObject({ accepted: false, message: expect.stringMatching(message) });
  });

  test.each([
    {
      'import numpy': 'ModuleNotFoundError',
      "open('seen.txt', 'w')": 'PermissionError',
      'import threading; threading.Thread().start()': 'RuntimeError',
    },
    {
      "import sqlite3; sqlite3.connect('seen.db')": 'OperationalError',
      'import signal; signal.alarm(1)': 'AttributeError',
      "import os; os.makedirs('cache')": 'PermissionError',
    },
  ])('warns of errors that the strategy hides, if they may come from playing in Joute', async (errors) => {
    const tries = ["int('x')", 'state.nothing', ...Object.keys(errors)];
    const { accepted, warnings } = await check({
      'a.py': doing(tries.map((line) => `try: ${line}\nexcept Exception: pass`).join('\n')),
    });
    expect([accepted, ...warnings.map(({ text }) => /a\.py, line \d+, it met \w+/.exec(text)[0])]).toEqual([
      true,
      ...Object.values(errors).map((name, index) => `a.py, line ${7 + 2 * index}, it met ${name}`),
    ]);
  });
});

describe('what a late search leaves is freed in the next decision, and charged to it', () => {
  // Its finalizer stands for a large tree, and for an attempt to think between two decisions.
  const top = `import time
class Tree:
    def __del__(self):
        print('freed')
        time.sleep(0.3)
def search(state, tree, is_over):
    while not is_over(): pass
    tree.parts = PARTS`;
  const body = `if state.num_turn == 0:
    began = time.time()
    search(state, Tree(), lambda: IS_OVER)
    print('stopped', state.time_left_ms() > 0)
else:
    began = time.perf_counter()
    print('paid', state.time_left_ms() <= 700)
    time.sleep(0.2)
    print('seen', time.perf_counter() - began >= 0.2, state.time_left_ms() > 500)`;

  test.each([
    ['state.time_left_ms() < 250', 'None'],
    ['time.time() - began > 0.75', '[[tree] for _ in range(5000)]'],
  ])('when it stops at %s', async (isOver, parts) => {
    const source = doing(body.replace('IS_OVER', isOver), top.replace('PARTS', parts));
    const { logs, cpuMs, detail } = await run(source, { moveMs: 1000, maxTurns: 3 });
    expect([detail, logs[0], logs[2]]).toEqual(['', 'stopped True\n', 'freed\npaid True\nseen True True\n']);
    expect(cpuMs[2]).toBeGreaterThanOrEqual(300);
  });

  test('but a table that it keeps is not gone through at every decision', async () => {
    // The sleep stands for a large table.
    const top = `import gc, time
table = []
def watch(phase, info):
    if phase == 'start' and info['generation'] == 2:
        print('whole')
        time.sleep(0.3)
gc.callbacks.append(watch)`;
    const body = `while state.num_turn < 2 and state.time_left_ms() > 490: pass
for _ in range(5000):
    node = []
    node.append(node)
    table.append([])`;
    const { logs, detail } = await run(doing(body, top), { moveMs: 1000, maxTurns: 5 });
    expect([detail, logs[0], logs[2], logs[4]]).toEqual(['', '', 'whole\n', '']);
  });
});

test('a language may have more time, and the record then verifies with it', async () => {
  const settings = {
    ...makeMatchSettings(game.game, { moveMs: 50, maxTurns: 2 }),
    languageMoveMs: { python: 5000 },
  };
  const rival = { name: 'R', strategy: await compileStrategy(game.house.get('random')) };
  const record = await sandbox.play(game, [await pythonOf(doing('time.sleep(0.1)', 'import time')), rival], {
    settings,
    seed: 1,
  });
  expect([record.moves.length > 0, record.budgets, record.settings.moveMs]).toEqual([true, [5000, 50], 50]);
  const problemOf = (changed) => findRecordProblem(changed, replayRecord(game.game, changed));
  expect([problemOf(record), problemOf({ ...record, budgets: undefined })]).toEqual([
    null,
    expect.stringMatching(/over the budget/),
  ]);
});

describe('a runaway gets its verdict', () => {
  const QUICK = 300;
  test.each([
    ['a loop', doing('while True: pass'), 'timeout', QUICK],
    [
      'a loop in a bare except',
      doing('while True:\n    try:\n        while True: pass\n    except: pass'),
      'timeout',
      QUICK,
    ],
    ['a loop at the top', doing('pass', 'while True: pass'), 'timeout'],
    ['a huge power', doing('x = 7\nx ** 10 ** 8'), 'timeout', QUICK],
    ['a slow pattern', doing("import re\nre.match('(a+)+$', 'a' * 60 + '!')"), 'timeout', QUICK],
    ['a long sleep', doing('import time\ntime.sleep(60)'), 'timeout', QUICK],
    ['a flood of prints', doing("while True: print('x' * 1000)"), 'timeout', QUICK],
    ['an endless generator', doing('sum(iter(int, 1))'), 'timeout', QUICK],
    [
      'an error that never prints',
      doing('raise Odd()', 'class Odd(Exception):\n    def __str__(self):\n        while True: pass'),
      'timeout',
      QUICK,
    ],
    ['a huge list', doing('[0] * 10 ** 8'), 'memory'],
    ['a huge buffer', doing('bytearray(2 ** 30)'), 'memory'],
    ['a huge split', doing("('ab,' * 10 ** 7).split(',')"), 'memory'],
    ['a growing table', doing('while True: kept.append({len(kept): [0] * 100})', 'kept = []'), 'memory'],
    [
      'recursion with no limit',
      doing('sys.setrecursionlimit(10 ** 9)\ndeep()', 'import sys\ndef deep(): deep()'),
      'memory',
    ],
    ['a MemoryError of its own', doing('raise MemoryError'), 'memory'],
    ['deep recursion', doing('return decide_play(state)'), /crash .*RecursionError/s],
    [
      'deep recursion through C',
      doing(
        'sys.setrecursionlimit(10 ** 6)\ndeep(0)',
        'import functools, sys\n@functools.cache\ndef deep(n): return deep(n + 1)',
      ),
      /crash .*RecursionError/s,
    ],
    ['an error at the top', doing('pass', '1 / 0'), /crash .*line 1.*ZeroDivisionError/s],
    ['an exit', doing('import sys\nsys.exit(0)'), /crash .*SystemExit/s],
    ['a hard exit', doing('import os\nos._exit(0)'), /crash Python was stopped/],
    ['a wait that never ends', doing('pass', 'import asyncio\nasyncio.run(asyncio.Event().wait())'), 'crash'],
    ['a name in camel case', doing('state.legalMoves()'), /crash .*Did you mean: 'legal_moves'/s],
    ['an illegal move in its head', doing("state.play('d,5,5')"), /crash .*ValueError: Illegal move/s],
    ['a coroutine', `async ${doing('pass', '').trim()}`, /illegal-move .*must not be async/],
    ['no return', doing('return'), /illegal-move .*returned None/],
    ['a huge reply', doing("return 'x' * 10 ** 8"), /illegal-move .*100000000 characters/],
    ['a reply with a NUL', doing("return 'i,0,4\\0'"), 'illegal-move'],
    [
      '100 MB that it needs',
      doing('kept[::4096] = bytes(25600)', 'kept = bytearray(100 * 2 ** 20)'),
      'turn-limit',
    ],
    ['a MemoryError that it catches', doing('try: [0] * 10 ** 8\nexcept MemoryError: pass'), 'turn-limit'],
    ['an error that nobody sees', doing('Odd()', 'class Odd:\n    def __del__(self): 1 / 0'), 'turn-limit'],
    ['a broken library', doing('json.dumps = json.loads = None', 'import json'), 'turn-limit'],
  ])('%s', async (_, source, verdict, moveMs = 10_000) => {
    const { reason, detail, logs } = await run(source, { moveMs, maxTurns: 1 });
    if (typeof verdict === 'string') expect(reason, detail).toBe(verdict);
    else expect(`${reason} ${detail}`).toMatch(verdict);
    expect(Buffer.byteLength(logs[0])).toBeLessThanOrEqual(4096);
  });
});

const CLEAN = doing('print("été")', '"""Stratégie"""');
const DECLARED = `# -*- coding: cp1252 -*-\n${CLEAN}`;
test.each([
  ['a byte-order mark and CRLF', `\uFEFF${DECLARED.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${DECLARED}`, 'utf16le')],
  ['Windows-1252 that it declares', Buffer.from(DECLARED, 'latin1')],
  ['Windows-1252 in a comment', Buffer.concat([Buffer.from(CLEAN), Buffer.from('# é\n', 'latin1')])],
])('a file with %s plays as the clean one does', async (_, source) => {
  expect((await play(await pythonOf(source, 'IATeam01 (1).PY'), { maxTurns: 1 })).logs).toEqual(['été\n']);
});

test.each([
  [Buffer.from(CLEAN, 'latin1'), /IATeam01.py:3:12.*Windows-1252/],
  ['def decidePlay(state): pass', 'has no function decide_play'],
])('what cannot play is refused with its cause', async (source, cause) => {
  await expect(pythonOf(source)).rejects.toThrow(cause);
});
