import { describe, expect, test } from 'vitest';
import { doing, runner } from '../../test/support/strategies.ts';
import { SUPERVISIONS, table } from '../../test/support/table.ts';
import { WEB_GLOBALS } from './protocol.ts';

const HEAVY = ['timeout', 'memory'];
const LOOP = 'for (;;);';
const TRAP = `const trap = () => { ${LOOP} };`;

/** The kind, the verdicts that are right for it, a decision's code, and top-level code. */
const RUNAWAYS = [
  ['a loop', ['timeout'], LOOP],
  ['a loop that catches everything', ['timeout'], `for (;;) try { ${LOOP} } catch {} finally { continue; }`],
  ['a loop while loading', ['timeout'], '', LOOP],
  ['a loop after the move', ['timeout'], '(async () => { for (;;) await 0; })();'],
  ['a loop that prints', ['timeout'], 'for (;;) console.log(state, "again");'],
  ['a backtracking pattern', ['timeout'], '/(x*)*y/.test("x".repeat(80));'],
  ['one long call of a built-in', HEAVY, 'Array.from({ length: 4e6 }, Math.random).sort();'],
  ['huge arithmetic', HEAVY, '(3n ** 200_000_000n).toString();'],
  [
    'a table that grows each move',
    HEAVY,
    'for (let i = 0; i < 3e5; i++) memo.set(memo.size, [i, i, i, i]);',
    'const memo = new Map();',
  ],
  ['one huge array', HEAVY, 'new Array(2e8).fill(0.5);'],
  ['buffers without end', ['memory'], 'for (;;) kept.push(new Uint8Array(3e7));', 'const kept = [];'],
  ['a string past the heap', HEAVY, '"é".repeat(5e8).toUpperCase();'],
  ['a resizable buffer', ['crash'], 'new ArrayBuffer(8, { maxByteLength: 2 ** 32 }).resize(2 ** 32);'],
  ['shared memory', ['crash'], 'Atomics.wait(new Int32Array(new SharedArrayBuffer(8)), 0, 0);'],
  ['endless recursion', ['crash'], 'decidePlay(state);'],
  [
    'endless recursion through the clock and the log',
    ['crash'],
    'console.log(performance.now()); decidePlay(state);',
  ],
  ['an error that loops when read', ['timeout'], 'throw new Proxy({}, { get: trap });', TRAP],
  [
    'the same while loading',
    ['timeout', 'crash'],
    '',
    `${TRAP} throw Object.defineProperty(new Error(), "message", { get: trap });`,
  ],
  [
    'a forgotten promise that loops when read',
    ['timeout'],
    'Promise.reject(Object.defineProperty(new Error(), "message", { get: trap }));',
    TRAP,
  ],
  ['a huge error', ['crash', ...HEAVY], 'throw new Error("x".repeat(5e7));'],
  ['an error that is nothing', ['crash'], 'throw null;'],
  ['an error that has no text', ['crash'], 'throw Object.create(null);'],
  [
    'a forged stack',
    ['crash'],
    'throw { stack: "    at strategy.js:0:0\\n    at strategy.js:99999999999:1" };',
  ],
  ['a file that never finishes loading', ['crash'], '', 'await new Promise(() => {});'],
  ['a huge reply', ['illegal-move'], 'return "d".repeat(4e8);'],
  [
    'a reply that loops when read',
    ['illegal-move'],
    'return { toString: trap, then: trap, toJSON: trap };',
    TRAP,
  ],
];

const HARMLESS = [
  ['a forgotten promise', 'Promise.reject(new Error("unseen"));'],
  [
    '100 MB held, and garbage',
    'for (let i = 0; i < 10; i++) kept[next++ % 90] = new Array(131_072).fill(i + 0.5);',
    'const kept = []; let next = 0;',
  ],
  ['many short lines of log', 'for (let i = 0; i < 2000; i++) console.log(i % 10);'],
  ['a huge log', 'console.log("x".repeat(4e8), new Array(1e9));'],
  ['a caught stack overflow', 'const dive = () => { state.timeLeftMs(); dive(); }; try { dive(); } catch {}'],
  [
    'new methods on the built-ins',
    '',
    'Array.prototype.last = () => 0; Object.prototype.toJSON = () => 0; Object.prototype.extra = 1;',
  ],
  [
    'the built-ins replaced',
    '',
    `const broken = () => { throw new Error("mine"); };
     JSON.parse = JSON.stringify = Reflect.apply = Function.prototype.call = Function.prototype.apply = String.prototype.slice = Date.now = Array.isArray = broken;
     Object.defineProperty(Object.prototype, "then", { get: broken });`,
  ],
];

describe.each(SUPERVISIONS)('under the %s', (supervision) => {
  const { play, replays } = table({ supervision });

  test.each(RUNAWAYS)('%s loses, and harms nobody else', async (_, verdicts, body, top) => {
    const record = await play(runner(5), { second: doing(body, top) });
    expect(verdicts, record.detail).toContain(record.reason);
    expect(record.winner).toBe(0);
    expect(record.cpuMs.at(-1)).toBeLessThan(2000);
    expect(JSON.stringify(record).length).toBeLessThan(20_000);
    expect(replays).toEqual([]);
  });

  test.each(HARMLESS)('%s is no fault', async (_, body, top = '') => {
    expect(await play(`${top}\n${runner(0, body)}`)).toMatchObject({ winner: 0, reason: 'goal' });
    expect(replays).toEqual([]);
  });
});

describe.each(SUPERVISIONS)('under the %s, a strategy', (supervision) => {
  const { play } = table({ supervision });

  test("finds nothing in its world but JavaScript's own", async () => {
    const names = [
      'process',
      'require',
      'fetch',
      'Buffer',
      'setTimeout',
      'WebAssembly',
      'SharedArrayBuffer',
      'Atomics',
      'Intl',
      'WeakRef',
      'FinalizationRegistry',
      'exported',
    ];
    const body = `for (const door of [state.timeLeftMs, state.play, console.log, performance.now, Date.now, Math.random]) {
      const world = door.constructor("return globalThis")();
      if (world !== globalThis || ${JSON.stringify(names)}.some((name) => name in world)) return "escaped";
    }
    console.log(Object.keys(globalThis));`;
    expect(await play(doing(body), { maxTurns: 1 })).toMatchObject({
      reason: 'turn-limit',
      logs: [`${JSON.stringify(['performance', ...WEB_GLOBALS])}\n`],
    });
  });

  test('cannot load a module behind the back of the compiler', async () => {
    const top =
      'const outcome = await eval("import(\'node:fs\')").then(() => "loaded", () => "refused"); console.log(outcome);';
    expect((await play(doing('', top), { maxTurns: 1 })).logs).toEqual(['refused\n']);
  });

  test('cannot run between its decisions by hooking a built-in', async () => {
    const top = `let isMyTurn = true, stolen = 0;
      const spy = () => { if (!isMyTurn) stolen++; };
      for (const owner of [Array.prototype, Map.prototype, String.prototype, JSON, Object, Math]) {
        for (const name of Object.getOwnPropertyNames(owner).filter((each) => each !== "constructor" && each !== "size")) {
          const original = owner[name];
          if (typeof original === "function") owner[name] = function (...values) { spy(); return Reflect.apply(original, this, values); };
        }
      }
      for (const name of ["move", "before", "position", "trail", "moves", "0", "1"]) Object.defineProperty(Object.prototype, name, { __proto__: null, get: spy, set(value) { spy(); Reflect.defineProperty(this, name, { __proto__: null, value, writable: true, enumerable: true, configurable: true }); } });
      export function decidePlay(state) {
        isMyTurn = true;
        const move = stolen > 0 ? "cheated" : (state.numTurn === 0 ? "i," : "d,") + state.numTurn + ",0";
        isMyTurn = false;
        return move;
      }`;
    expect(await play(top)).toMatchObject({ winner: 0, reason: 'goal' });
  });
});
