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
 * Pyodide's module with its code unchanged but for `_Py_Dealloc`, and without what each start would pay for. It is given a memory that already holds
 * the image, so it needs no data. Of its 8,500 exports, it keeps those that `script` names, and Python's kinds of exception.
 */
export function trimInterpreter(wasm: Buffer, script: string): Buffer {
  const named = new Set(script.match(/\w+/g));
  const edits: Edits = {
    ...guardFreeing(wasm),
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
  for (const [id, body] of sectionsOf(wasm)) {
    const edited = id in edits ? edits[id](new Reader(body)) : body;
    if (edited !== null) parts.push(section(id, edited));
  }
  return join(...parts);
}

/** By a section's id: its new body, or `null` to drop it. */
type Edits = Record<number, (body: Reader) => Bytes | null>;

function* sectionsOf(wasm: Buffer): Generator<[id: number, body: Buffer]> {
  for (const reader = new Reader(wasm.subarray(HEADER.length)); reader.at < reader.bytes.length; )
    yield [reader.number(), reader.sized()];
}

const [CALL, GLOBAL_GET, GLOBAL_SET, I32_CONST, I32_ADD, I32_SUB] = [0x10, 0x23, 0x24, 0x41, 0x6a, 0x6b];
/** Of C's stack of 10 MB. Freeing then goes about 5,000 objects deep. */
const FREEING_BYTES = 2048;

/**
 * Freeing an object frees what it holds. CPython puts the rest of a long chain off when its stack is nearly full, but it
 * watches the stack in memory, and freeing uses only V8's. So each call of `_Py_Dealloc` is made to take some of the first too.
 * Its code moves to a new last function, which it calls.
 */
function guardFreeing(wasm: Buffer): Edits {
  const sections = new Map(sectionsOf(wasm));
  const indexes = new Map<string, number>();
  const exports = new Reader(sections.get(SECTION.export) as Buffer);
  for (let left = exports.number(); left > 0; left--)
    indexes.set(exports.sized().toString(), [exports.number(), exports.number()][1]);
  const [dealloc, stackPointer] = ['_Py_Dealloc', '__stack_pointer'].map((each) => {
    const index = indexes.get(each);
    if (index === undefined) throw new Error(`This version of Pyodide does not export ${each}`);
    return index;
  });
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  const imported = imports.filter(({ kind }) => kind === 'function').length;
  const place = dealloc - imported;
  const moveStack = (operation: number): number[] => [
    ...[GLOBAL_GET, ...number(stackPointer), I32_CONST, ...number(FREEING_BYTES)],
    ...[operation, GLOBAL_SET, ...number(stackPointer)],
  ];
  return {
    [SECTION.function](body) {
      const types = Array.from({ length: body.number() }, () => number(body.number()));
      return list([...types, types[place]]);
    },
    [SECTION.code](body) {
      const codes: Bytes[] = Array.from({ length: body.number() }, () => body.sized());
      const call = [LOCAL_GET, 0, CALL, ...number(imported + codes.length)];
      const guard = join(list([]), moveStack(I32_SUB), call, moveStack(I32_ADD), [END]);
      return list([...codes.with(place, guard), codes[place]].map(sized));
    },
  };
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
