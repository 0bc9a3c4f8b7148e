// WebAssembly modules that are put together by hand, so that a test needs no compiler.
import { listBytes, numberBytes, sectionBytes, sizedBytes } from '#sandbox/webassembly/sections.ts';

const bytes = (...parts) =>
  Buffer.concat(parts.flat().map((part) => (typeof part === 'number' ? Buffer.of(part) : part)));
const text = (name) => sizedBytes(Buffer.from(name));
const section = (id, items) => (items.length === 0 ? [] : sectionBytes(id, listBytes(items)));

export const OP = {
  unreachable: [0x00],
  drop: [0x1a],
  /** A number that is not negative, in the five bytes that any may take. */
  constant: (value) => [0x41, ...[0, 7, 14, 21].map((shift) => ((value >> shift) & 127) | 128), value >> 28],
  call: (index) => [0x10, index],
  forever: (...body) => [0x03, 0x40, ...body.flat(), 0x0c, 0, 0x0b],
  repeatWhile: (...condition) => [0x03, 0x40, ...condition.flat(), 0x0d, 0, 0x0b],
  load: [0x28, 2, 0],
  store: [0x36, 2, 0],
  add: [0x6a],
  argument: [0x20, 0],
  grow: (memory = 0) => [0x40, memory],
  fill: [0xfc, 11, 0],
};

/**
 * Each of `functions` takes a number, gives one, and is exported by its name. `start` is the body of the start function.
 * `imports` are `[module, name, number of arguments]`, and their indexes come first. `memories` are sizes in pages.
 */
export function wasm({
  functions = {},
  start,
  imports = [],
  memories = [],
  tables = [],
  flags = 0,
  hidden = false,
}) {
  const takes = (count) => bytes(0x60, count, Array(count).fill(0x7f), 1, 0x7f);
  const bodies = [...Object.values(functions), ...(start ? [start] : [])];
  const names = Object.keys(functions);
  return bytes(
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, [...[0, 1, 2, 3, 4].map(takes), bytes(0x60, 0, 0)]),
    section(
      2,
      imports.map(([from, name, count]) => bytes(text(from), text(name), 0, count)),
    ),
    section(
      3,
      bodies.map((body) => bytes(body === start ? 5 : 1)),
    ),
    section(
      4,
      tables.map((size) => bytes(0x70, 0, numberBytes(size))),
    ),
    section(
      5,
      memories.map((pages) => bytes(flags, Array(1 + (flags & 1)).fill(numberBytes(pages)))),
    ),
    section(7, [
      ...names.map((name, index) => bytes(text(name), 0, numberBytes(imports.length + index))),
      ...(memories.length > 0 && !hidden ? [bytes(text('memory'), 2, 0)] : []),
    ]),
    start ? sectionBytes(8, numberBytes(imports.length + names.length)) : [],
    section(
      10,
      bodies.map((body) => sizedBytes(bytes(0, body.flat(), 0x0b))),
    ),
  );
}
