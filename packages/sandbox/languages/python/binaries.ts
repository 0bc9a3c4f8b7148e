// The two WebAssembly modules that a Python match starts. The format is in the WebAssembly specification, "Binary Format".

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION = { type: 1, import: 2, function: 3, memory: 5, export: 7, code: 10, data: 11, dataCount: 12 };
const KIND = { function: 0, table: 1, memory: 2 };
const SHARED_WITH_MAXIMUM = 3;
const MOST_PAGES = 65_536;

type Bytes = readonly number[] | Uint8Array;

const join = (...parts: Bytes[]): Buffer => Buffer.concat(parts.map((part) => Uint8Array.from(part)));
const number = (value: number): number[] =>
  value < 0x80 ? [value] : [0x80 | (value & 0x7f), ...number(value >>> 7)];
const sized = (bytes: Bytes): Buffer => join(number(bytes.length), bytes);
const name = (text: string): Buffer => sized(Buffer.from(text));
const list = (items: Bytes[]): Buffer => join(number(items.length), ...items);
const section = (id: number, body: Bytes): Buffer => join([id], sized(body));

class Reader {
  readonly bytes: Buffer;
  at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  number(): number {
    const byte = this.bytes[this.at++];
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * this.number();
  }

  sized(): Buffer {
    const size = this.number();
    this.at += size;
    return this.bytes.subarray(this.at - size, this.at);
  }
}

/**
 * Pyodide's module with its code unchanged, and without what each start would pay for. It is given a memory that already holds
 * the image, so it needs no data. Of its 8,500 exports, it keeps those that `script` names, and Python's kinds of exception.
 */
export function trimInterpreter(wasm: Buffer, script: string): Buffer {
  const named = new Set(script.match(/\w+/g));
  const edits: Record<number, (body: Reader) => Bytes | null> = {
    [SECTION.memory]: () => null,
    [SECTION.data]: () => null,
    [SECTION.dataCount]: () => null,
    [SECTION.import](body) {
      const count = body.number();
      // Only a shared memory can be handed to an isolate.
      const memory = [KIND.memory, SHARED_WITH_MAXIMUM, 1, ...number(MOST_PAGES)];
      return join(number(count + 1), body.bytes.subarray(body.at), name('env'), name('memory'), memory);
    },
    [SECTION.export](body) {
      const kept: Bytes[] = [];
      for (let left = body.number(); left > 0; left--) {
        const exported = body.sized().toString();
        const kindAndIndex = [body.number(), body.number()].flatMap(number);
        if (named.has(exported) || exported.startsWith('PyExc_'))
          kept.push(join(name(exported), kindAndIndex));
      }
      return list(kept);
    },
  };
  const parts: Bytes[] = [HEADER];
  for (const reader = new Reader(wasm.subarray(HEADER.length)); reader.at < reader.bytes.length; ) {
    const [id, body] = [reader.number(), reader.sized()];
    const edited = id in edits ? edits[id](new Reader(body)) : body;
    if (edited !== null) parts.push(section(id, edited));
  }
  return join(...parts);
}

const [I32, FUNCTION_TYPE, FUNCTION_REFERENCE, NO_RESULT] = [0x7f, 0x60, 0x70, 0x40];
const [IF, END, RETURN, CALL_INDIRECT, LOCAL_GET, TABLE_GET] = [0x04, 0x0b, 0x0f, 0x11, 0x20, 0x25];
const REF_TEST = [0xfb, 0x14];

/**
 * A module that imports Python's `table` and a JavaScript function `call`, and exports two functions for that table.
 * - `call` is that function, with three arguments, since a table takes only WebAssembly's.
 * - `trampoline(success, pointer, a, b, c)` calls a C function with as many of the three as it takes. CPython calls its
 *   built-ins through it, because WebAssembly refuses spare arguments. In JavaScript it would be several times slower.
 */
export function makeAdapter(): Buffer {
  // A type's index is its number of arguments.
  const types = [0, 1, 2, 3, 4, 5].map((count) => [FUNCTION_TYPE, count, ...Array(count).fill(I32), 1, I32]);
  const pointer = [LOCAL_GET, 1];
  const callWith = (count: number): number[] => [
    ...[2, 3, 4].slice(0, count).flatMap((local) => [LOCAL_GET, local]),
    ...[...pointer, CALL_INDIRECT, count, 0],
  ];
  const tries = [3, 2, 1].flatMap((count) => [
    ...[...pointer, TABLE_GET, 0, ...REF_TEST, count],
    ...[IF, NO_RESULT, ...callWith(count), RETURN, END],
  ]);
  const imports = [
    join(name('env'), name('table'), [KIND.table, FUNCTION_REFERENCE, 0, 0]),
    join(name('env'), name('call'), [KIND.function, 3]),
  ];
  const exports = ['call', 'trampoline'].map((each, index) => join(name(each), [KIND.function, index]));
  return join(
    HEADER,
    section(SECTION.type, list(types)),
    section(SECTION.import, list(imports)),
    section(SECTION.function, list([[5]])),
    section(SECTION.export, list(exports)),
    section(SECTION.code, list([sized(join(list([]), tries, callWith(0), [END]))])),
  );
}
