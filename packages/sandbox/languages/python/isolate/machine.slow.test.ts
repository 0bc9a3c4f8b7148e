// The system that Python runs on, and that it is new in each match of one process.
import { expect, test } from 'vitest';
import { descendants, isLinux } from '../../../../../test/support/processes.ts';
import { fileOf, table } from '../../../../../test/support/table.ts';
import { compileStrategy } from '../../../compile.ts';
import { memoryOf } from '../../../supervision/proc.ts';

const { play, replays } = table();
const pythonOf = async (source) => ({ name: 'P', strategy: await compileStrategy(fileOf(source, 'a.py')) });

/** What a match tries to leave behind, and how it ends. The number of turns chooses one. */
const TRACES = [
  ['pass', 'turn-limit'],
  [
    'sys.mark = type(state).mark = type(state.board).mark = os.environ["MARK"] = "x"; state.legal_moves().clear()',
    'turn-limit',
  ],
  ['kept.append(open(__file__)); kept[0].read(9); os.chdir("/tmp"); os.close(0); os.close(1)', 'turn-limit'],
  ['random.seed(5); os.urandom(99); time.sleep(0.3); print("x" * 9999); os.write(2, b"\\xc3")', 'turn-limit'],
  ['kept.append(b"x" * 100 * 2 ** 20)', 'turn-limit'],
  ['while True: kept.append(b"x" * 2 ** 20)', 'memory'],
  ['sys.setrecursionlimit(10 ** 6); deep(0)', 'crash'],
  ['os._exit(0)', 'crash'],
  ['kept.append(b"x" * 2 ** 22); functools.cache = random.random = None', 'turn-limit'],
];

const SPY = `
import functools, os, random, sys, time
print(sys.getallocatedblocks(), random.random(), os.urandom(4), id(object()), id(bytes(9999)), any(bytes(2 ** 22)))
kept = []
@functools.cache
def deep(n): return deep(n + 1)

def room():
    blocks = []
    try:
        while True: blocks.append(bytes(2 ** 18))
    except MemoryError: return len(blocks)

def decide_play(state):
    if state.num_turn == 0:
        print(hasattr(sys, 'mark'), dir(state), dir(state.board), state.legal_moves(), os.getcwd(), os.environ)
        print(os.open(__file__, 0), os.stat(__file__), os.write(1, b'log'), time.perf_counter() < 0.29, flush=True)
${TRACES.map(([code], index) => `        if state.turns_left == ${index + 2}:\n            ${code}`).join('\n')}
        if state.turns_left == 50: print(room())
    return state.legal_moves()[0]
`;

test('a match finds the same Python, with the same room, whatever those before it did', async () => {
  const spy = await pythonOf(SPY);
  const run = (maxTurns) => play(spy, { maxTurns, moveMs: 10_000 });
  const look = async (maxTurns) => {
    const { logs, moves, detail } = await run(maxTurns);
    expect(detail).toBe('');
    return { log: logs[0], moves };
  };
  const children = () => (isLinux ? descendants(process.pid, 'python-') : []);
  const [first, firstRoom] = [await look(1), await look(50)];
  expect(first.log).toMatch(/^\d+ 0\.\d+ b.*\nFalse .*\nlog3 .* True\n$/);
  expect(Number(firstRoom.log.split('\n').at(-2)) / 4).toBeGreaterThanOrEqual(128);
  const [child] = children();

  for (const [index, [code, reason]] of TRACES.entries()) {
    expect((await run(index + 2)).reason, code).toBe(reason);
    // A memory that has grown is freed before the next match.
    if (isLinux && code.includes('kept.append(b')) expect(memoryOf(child).ownMb).toBeLessThan(140);
    expect(await look(1), code).toEqual(first);
  }
  expect(await look(50)).toEqual(firstRoom);
  expect([children(), replays]).toEqual([isLinux ? [child] : [], []]);
});

test('files, devices and dates behave as on a read-only system in UTC', async () => {
  const expected = {
    "open(os.devnull, 'w').write('é'), open(os.devnull).read(), sys.stdin.read()": "(1, '', '')",
    "len(open('/dev/urandom', 'rb', 0).read(4)), tuple(os.get_terminal_size())": '(4, (80, 24))',
    "print('é😀', end='', file=sys.__stdout__, flush=True)": 'é😀None',
    "os.write(2, b'\\xff!')": '\uFFFD!2',
    "(file := open('a.py', 'rb', 0)).seek(-2, 2) > 0, file.read(), file.read()": "(True, b'\\xc3\\xa9', b'')",
    "os.pread(os.dup(os.open('a.py', 0)), 4, 2)": "b'port'",
    "os.lseek(os.open('a.py', 0), -1, 0)": 'EINVAL',
    "os.write(os.open('a.py', 0), b'x')": 'EBADF',
    "open('.')": 'EISDIR',
    "open('a.py/b')": 'ENOTDIR',
    "open('b/c', 'w')": 'ENOENT',
    "open('a.py', 'x')": 'EEXIST',
    "open('a.py', 'r+')": 'EACCES',
    "os.open('a.py', os.O_TRUNC)": 'EACCES',
    "os.mkdir('/tmp/')": 'EEXIST',
    "os.mkdir('b/')": 'EACCES',
    "os.mkdir('b/c')": 'ENOENT',
    "os.remove('a.py')": 'EACCES',
    "os.remove('b')": 'ENOENT',
    "os.rename('a.py', 'b')": 'EACCES',
    "os.rmdir('b')": 'ENOENT',
    "os.access('a.py', os.R_OK), os.access('a.py', os.W_OK), os.path.exists('')": '(True, False, False)',
    "os.path.realpath('../../lib/.'), list(os.walk('/home'))[1:]": "('/lib', [('/home/web_user', [], [])])",
    "os.path.samestat(os.stat('a.py', dir_fd=os.open('.', 0)), os.stat(__file__))": 'True',
    'time.localtime(-1e9)[:]': '(1938, 4, 24, 22, 13, 20, 6, 114, 0)',
    'time.mktime((2020, 14, 35, 1, 2, 3, 0, 0, -1)), time.tzname': "(1615078923.0, ('UTC', 'UTC'))",
    "[os.open('a.py', 0) for _ in range(5000)]": 'EMFILE',
  };
  const source = `import errno, os, sys, time
def decide_play(state):
    for line in ${JSON.stringify(Object.keys(expected))}:
        try: print(eval(line))
        except OSError as error: print(errno.errorcode[error.errno])
    return state.legal_moves()[0]
# é`;
  const { logs } = await play(await pythonOf(source), { maxTurns: 1, moveMs: 10_000 });
  expect(logs[0].trimEnd().split('\n')).toEqual(Object.values(expected));
});
