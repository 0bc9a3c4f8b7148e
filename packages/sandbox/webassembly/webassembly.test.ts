import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '#core/errors.ts';
import { OP, wasm } from '../../../test/support/wasm.ts';
import { wasmFrame } from './frame.ts';
import { checkedModule } from './module.ts';
import { makeWasi, utf8Decoder } from './wasi.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const modules = fc.record({
  functions: fc.dictionary(fc.constantFrom('a', 'é', 'joute:memory1'), fc.constant([OP.argument])),
  start: fc.constantFrom(undefined, []),
  imports: fc.subarray([
    ['env', 'a', 0],
    ['env', 'b', 2],
  ]),
  memories: fc.array(fc.nat(200), { maxLength: 3 }),
  tables: fc.array(fc.nat(200), { maxLength: 2 }),
  flags: fc.nat(1),
  hidden: fc.boolean(),
});

test('a checked module keeps its exports, and shows each of its memories once', () => {
  fc.assert(
    fc.property(modules, (parts) => {
      const module = new WebAssembly.Module(checkedModule('a.wasm', wasm(parts)));
      const { exports } = new WebAssembly.Instance(module, { env: { a: Number, b: Number } });
      const memories = Object.values(exports).filter((value) => value instanceof WebAssembly.Memory);
      expect(memories.map(({ buffer }) => buffer.byteLength / 2 ** 16)).toEqual(parts.memories);
      for (const name of Object.keys(parts.functions)) expect(exports[name](7)).toBe(7);
    }),
    SEEDED,
  );
});

test('a damaged module is refused, unless it is still valid', () => {
  fc.assert(
    fc.property(modules, fc.nat(), fc.nat(255), (parts, place, byte) => {
      const bytes = wasm(parts);
      bytes[place % bytes.length] = byte;
      if (!WebAssembly.validate(bytes)) expect(() => checkedModule('a.wasm', bytes)).toThrow(InputError);
      else expect(WebAssembly.validate(checkedModule('a.wasm', bytes))).toBe(true);
    }),
    SEEDED,
  );
});

test('what a module prints is decoded wherever it is split', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(20), (text, split) => {
      const [decode, bytes] = [utf8Decoder(), Buffer.from(text)];
      expect(decode(bytes.subarray(0, split)) + decode(bytes.subarray(split))).toBe(text);
    }),
    SEEDED,
  );
  expect(utf8Decoder()(Buffer.from('caf\xe9 \xff\x80!', 'latin1'))).toBe('caf\uFFFD \uFFFD\uFFFD!');
});

test("a stack shows Rust's functions by their paths", () => {
  expect(
    wasmFrame('  at _ZN6engine4best17h0123456789abcdefE (wasm://wasm/00a1:wasm-function[12]:0x4f)'),
  ).toBe('  at engine::best (wasm-function[12])');
});

test.each([
  ['a sleep uses the clock', [[0, 50]], 0, 50],
  [
    'a look for input ends with its timeout',
    [
      [1, 0],
      [0, 0],
    ],
    1,
    0,
  ],
  [
    'output is always ready',
    [
      [0, 50],
      [2, 0],
    ],
    1,
    0,
  ],
  ['a wait for input alone ends at once', [[1, 0]], 0, 0],
])('%s', (_, wishes, first, waitedMs) => {
  let now = 0;
  const poll = [...[0, 500, wishes.length, 600].map(OP.constant), OP.call(0)];
  const bytes = wasm({
    imports: [['wasi_snapshot_preview1', 'poll_oneoff', 4]],
    functions: { poll },
    memories: [1],
  });
  const engine = makeWasi({ now: () => now++ }).instantiate(new WebAssembly.Module(bytes));
  const memory = Buffer.from(engine.memory.buffer);
  for (const [index, [kind, ms]] of wishes.entries()) {
    memory.set([70 + index, 0, 0, 0, 0, 0, 0, 0, kind], 48 * index);
    memory.writeUInt32LE(ms * 1e6, 48 * index + 24);
  }
  expect([engine.poll(0), memory[600], memory[500], memory[510]]).toEqual([
    0,
    1,
    70 + first,
    wishes[first][0],
  ]);
  expect(now - waitedMs).toBeOneOf([1, 2]);
});
