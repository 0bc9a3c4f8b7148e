import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '#core/errors.ts';
import { OP, wasm } from '../../../test/support/wasm.ts';
import { wasmFrame } from './frame.ts';
import { checkedModule } from './module.ts';
import { utf8Decoder } from './wasi.ts';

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
