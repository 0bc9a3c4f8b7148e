// Strategies that import binary files, and WebAssembly.
import { crc32 } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { doing, runner } from '../../test/support/strategies.ts';
import { fileOf, SUPERVISIONS, table } from '../../test/support/table.ts';
import { OP, wasm } from '../../test/support/wasm.ts';
import { zipOf } from '../../test/support/zips.ts';
import { checkStrategy } from './check.ts';
import { compileStrategy } from './compile.ts';
import { Child } from './supervision/child.ts';

const { play, sandbox, game } = table();
const zipped = async (files) => ({
  name: 'Z',
  strategy: await compileStrategy(fileOf(zipOf(files), 'bot.zip')),
});

test('a binary file is one array in a match, and a new one in the next', async () => {
  const net = Buffer.from(Array.from({ length: 300_000 }, (_, index) => crc32(String(index))));
  const sum = net.reduce((total, byte, index) => total + byte * index, 0);
  const bot = await zipped({
    'IATeam01.ts': doing(
      `console.log(net.constructor.name, net === again, net.reduce((total, byte, index) => total + byte * index, 0), none.length, [...lines]);
       net.fill(0);`,
      `import net from './data/net.bin'; import none from './none.dat'; import lines from './lines.txt';
       import { again } from './data/again';`,
    ),
    'data/again.ts': "export { default as again } from './net.bin';",
    'data/net.bin': net,
    'none.dat': '',
    'lines.txt': '\n\n',
  });
  for (const seed of [1, 2]) {
    const { logs, detail } = await play(bot, { maxTurns: 3, seed });
    expect([logs[0], logs[2]], detail).toEqual([
      `Uint8Array true ${sum} 0 [10,10]\n`,
      'Uint8Array true 0 0 [10,10]\n',
    ]);
  }
});

const IMPORTS = "import compiled from './engine.wasm'; import { instantiate } from 'joute/wasi';";
const STARTED = 'const engine = instantiate(compiled);';
/** By default, it starts the module as it loads, and calls `think` at each decision. */
const compiled = (module, body = 'engine.think(0);', top = STARTED) =>
  zipped({ 'IATeam01.ts': doing(body, IMPORTS + top), 'engine.wasm': wasm(module) });
const thinking = (body, rest = {}) => ({ functions: { think: [...body, OP.constant(0)] }, ...rest });
const MB = 16;
const IDLE = thinking([], { memories: [1] });
const WRITE = ['wasi_snapshot_preview1', 'fd_write', 4];
/** It prints the first 4,000 bytes of its memory. */
const PRINT = [
  OP.constant(4),
  OP.constant(4000),
  OP.store,
  ...[1, 0, 1, 8].map(OP.constant),
  OP.call(0),
  OP.drop,
];
const grow = (pages) => [...OP.constant(pages), ...OP.grow(), ...OP.drop];

/** The kind, its verdict, and the arguments of `compiled`. */
const RUNAWAYS = [
  ['a loop', 'timeout', thinking([OP.forever()])],
  ['a start function that loops', 'timeout', { ...IDLE, start: [OP.forever()] }],
  ['a loop that prints', 'timeout', thinking([OP.forever(...PRINT)], { imports: [WRITE], memories: [1] })],
  ['endless recursion', 'crash', thinking([OP.argument, OP.call(0), OP.drop])],
  ['a memory that grows at each move', 'memory', thinking([grow(50 * MB)], { memories: [1] })],
  ['the same, not exported', 'memory', thinking([grow(50 * MB)], { memories: [1], hidden: true })],
  [
    'a memory that is filled',
    'memory',
    thinking([grow(16_000 * 2), ...[0, 1, 2e9].map(OP.constant), OP.fill, OP.forever()], { memories: [1] }),
  ],
  ['one large memory', 'memory', thinking([], { memories: [129 * MB] })],
  ['three memories in one module', 'memory', thinking([], { memories: [50 * MB, 50 * MB, 50 * MB] })],
  [
    'an instance that is kept at each move',
    'memory',
    thinking([], { memories: [50 * MB] }),
    'kept.push(instantiate(compiled).think);',
    'const kept = [];',
  ],
  [
    'a large memory that is dropped before the move',
    'memory',
    thinking([grow(200 * MB)], { memories: [1] }),
    'instantiate(compiled).think(0);',
    '',
  ],
  [
    'two memories that are dropped before the move',
    'memory',
    thinking([], { memories: [70 * MB] }),
    'for (const each of [instantiate(compiled), instantiate(compiled)]) each.think(0);',
    '',
  ],
  [
    'an older memory that grows and is dropped',
    'memory',
    thinking([grow(200 * MB)], { memories: [1] }),
    'kept.pop()?.think(0);',
    'const kept = [instantiate(compiled)];',
  ],
  [
    'memories without end',
    'memory',
    IDLE,
    'for (;;) kept.push(new WebAssembly.Memory({ initial: 0 }));',
    `${STARTED} const kept = [];`,
  ],
  [
    'a memory beside a buffer',
    'memory',
    thinking([], { memories: [70 * MB] }),
    'kept[engine.think(0)]++;',
    `${STARTED} const kept = new Uint8Array(7e7);`,
  ],
  ['a giant table', 'memory', thinking([], { tables: [10_000_000, 10_000_000] })],
  ['a shared memory', 'crash', IDLE, 'new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });'],
];

describe.each(SUPERVISIONS)('under the %s', (supervision) => {
  const { play, replays } = table({ supervision });
  // The supervisors differ only in how they stop a strategy.
  const cases =
    supervision === SUPERVISIONS[0] ? RUNAWAYS : RUNAWAYS.filter(([kind]) => /^a loop$|filled/.test(kind));

  test.each(cases)('WebAssembly with %s loses by %s', async (_, verdict, ...given) => {
    const record = await play(runner(5), {
      second: await compiled(...given),
      moveMs: verdict === 'timeout' ? 50 : 3000,
    });
    expect([record.reason, record.winner], record.detail).toEqual([verdict, 0]);
    expect(JSON.stringify(record).length).toBeLessThan(40_000);
    expect(replays).toEqual([]);
  });
});

test.each([
  ['120 MB of memory', thinking([], { memories: [120 * MB] })],
  [
    'a new instance of 100 MB at each move',
    thinking([], { memories: [100 * MB] }),
    'instantiate(compiled).think(0);',
    '',
  ],
  [
    'the built-ins replaced',
    thinking(PRINT, { imports: [WRITE], memories: [1] }),
    'engine.think(0);',
    `${STARTED} String.prototype.slice = Math.max = Function.prototype.call = () => 'x'.repeat(1e6);`,
  ],
])('%s is no fault', async (_, ...given) => {
  const record = await play(await compiled(...given), { maxTurns: 12 });
  expect(record.reason, record.detail).toBe('turn-limit');
});

/** A module that takes long to compile, since it has `count` functions of many loops. */
function slowToCompile(count) {
  const step = OP.repeatWhile(OP.argument, OP.load);
  const body = [...Array(200).fill(step), OP.argument];
  const functions = Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, body]));
  return compiled({ functions: { ...functions, think: [OP.argument] }, memories: [1] });
}

/** Gives a function that lists the requests to compile, from now until the test ends. */
function watchCompiling() {
  const ask = vi.spyOn(Child.prototype, 'ask');
  onTestFinished(() => ask.mockRestore());
  return () =>
    ask.mock.calls.flatMap(([request], index) =>
      request.do === 'compile'
        ? [{ child: ask.mock.contexts[index], ...ask.mock.settledResults[index].value }]
        : [],
    );
}

test("compiling is on nobody's clock", async () => {
  const compilings = watchCompiling();
  const record = await play(await slowToCompile(20), { maxTurns: 1 });
  expect(record.reason, record.detail).toBe('turn-limit');
  expect(record.cpuMs[0]).toBeLessThan(compilings()[0].cpuMs / 4);
});

// The thread that is watched for a decision may sleep all the while.
test('compiling is stopped at its limit, whichever thread does it', async () => {
  const limit = vi.spyOn(LIMITS, 'wasmCompileMs', 'get').mockReturnValue(50);
  onTestFinished(() => limit.mockRestore());
  const record = await play(await slowToCompile(400));
  expect(record.reason).toBe('timeout');
  expect(record.detail).toMatch(/^compiling the WebAssembly took more than its 50 ms \(stopped after .*\)$/);
});

test('a strategy that fills its memory is still compiled once', async () => {
  const compilings = watchCompiling();
  const fill = [...[0, 1, 120 * 2 ** 20].map(OP.constant), OP.fill];
  const bot = await compiled(thinking(fill, { memories: [120 * MB] }));
  for (const seed of [1, 2, 3, 4])
    expect(await play(bot, { maxTurns: 1, moveMs: 3000, seed })).toMatchObject({ reason: 'turn-limit' });
  expect(new Set(compilings().map(({ child }) => child)).size).toBe(1);
});

test('a trap is a crash that names the function, and the line that called it', async () => {
  const record = await play(
    await compiled({ functions: { deeper: [OP.unreachable], think: [OP.argument, OP.call(0)] } }),
  );
  expect(record.reason).toBe('crash');
  expect(record.detail).toMatch(
    /^RuntimeError: unreachable\n +at deeper \(wasm-function\[0\]\)\n +at think .*\n.*IATeam01.ts:3/,
  );
});

test('the imports that are missing are named', async () => {
  const record = await play(
    await compiled(thinking([], { imports: [WRITE, ['env', 'a', 0], ['env', 'b', 1]] })),
  );
  expect(record).toMatchObject({
    reason: 'crash',
    detail: expect.stringContaining('imports env.a, env.b, which'),
  });
});

test('no other bytes can be compiled', async () => {
  const tries = `const bytes = new Uint8Array([${[...wasm({})]}]);
    for (const Class of [WebAssembly.Module, compiled.constructor, class extends WebAssembly.Module {}])
      try { new Class(bytes); } catch (error) { console.log(error.name); }
    for (const call of [WebAssembly.compile, WebAssembly.instantiate]) call(bytes).catch((error) => console.log(error.name));
    WebAssembly.instantiate(compiled).then(({ exports }) => console.log(typeof exports.think, typeof gc, typeof SharedArrayBuffer));`;
  const { logs } = await play(await compiled(IDLE, tries), { maxTurns: 1 });
  expect(logs[0]).toBe(`${'CompileError\n'.repeat(5)}function undefined undefined\n`);
});

test('a strategy with no .wasm file has no WebAssembly', async () => {
  const source = doing(
    'console.log(typeof WebAssembly); instantiate(net);',
    "import net from './net.bin'; import { instantiate } from 'joute/wasi';",
  );
  const { logs, detail } = await play(await zipped({ 'IATeam01.ts': source, 'net.bin': wasm(IDLE) }));
  expect(logs[0]).toBe('undefined\n');
  expect(detail).toContain('instantiate needs a module');
});

test("a module's memory is new in each match, and its chance follows the seed", async () => {
  const count = [OP.constant(8), OP.constant(8), OP.load, OP.constant(1), OP.add, OP.store];
  const module = thinking([...count, OP.constant(0), OP.constant(4), OP.call(0), OP.drop], {
    imports: [['wasi_snapshot_preview1', 'random_get', 2]],
    memories: [1],
  });
  const bot = await compiled(
    module,
    'engine.think(0); console.log(...new Uint32Array(engine.memory.buffer, 0, 3));',
  );
  const logs = [];
  for (const seed of [1, 2, 1]) logs.push((await play(bot, { maxTurns: 3, seed })).logs[2]);
  expect(logs).toEqual([logs[2], expect.stringMatching(/^\d+ 0 2\n$/), logs[0]]);
  expect(logs[1]).not.toBe(logs[0]);
});

test.each([
  ['cut short', wasm(IDLE).subarray(0, -2), 'is not a valid WebAssembly module'],
  ['empty', '', 'is not a valid WebAssembly module'],
  ['wrong inside a function', wasm({ functions: { think: [OP.add] } }), 'is not a valid WebAssembly module'],
  ['built for threads', wasm({ memories: [1], flags: 3 }), 'uses shared memory'],
])('a module that is %s is refused', async (_, bytes, problem) => {
  await expect(zipped({ 'IATeam01.ts': doing('', IMPORTS + STARTED), 'engine.wasm': bytes })).rejects.toThrow(
    `engine.wasm ${problem}`,
  );
});

test('the check takes WebAssembly only where the contest allows it', async () => {
  const { strategy } = await compiled(IDLE);
  const check = (languages) =>
    checkStrategy(
      sandbox,
      game,
      { ...makeMatchSettings(game.game, { maxTurns: 4 }), search: true, languages },
      Promise.resolve(strategy),
    );
  expect(await check(['typescript', 'python'])).toMatchObject({
    accepted: false,
    message: expect.stringContaining('WebAssembly is turned off'),
  });
  expect(await check(['typescript', 'webassembly'])).toMatchObject({ accepted: true });
});
