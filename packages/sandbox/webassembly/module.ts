// Checks a strategy's .wasm files, and makes them fit to be watched. It runs none of their code.
import { InputError, messageOf } from '#core/errors.ts';
import { isWasmName } from '#core/languages.ts';
import type { CompiledCode } from '../languages/language.ts';
import {
  itemsOf,
  KIND,
  listBytes,
  numberBytes,
  Reader,
  SECTION,
  type Section,
  sectionBytes,
  sectionsOf,
  sizedBytes,
} from './sections.ts';

const HAS_MAXIMUM = 1;
const IS_SHARED = 2;
/** A reference type that begins with one of these goes on with a number. */
const LONG_TYPES = [0x63, 0x64];
/** The ids of the sections that must come after the exports. */
const AFTER_EXPORTS = [8, 9, 10, 11, 12];
const NAMES = Buffer.from('name');
const FUNCTION_NAMES = 1;

interface Export {
  readonly name: Uint8Array;
  readonly kind: number;
  readonly index: number;
}

export function withCheckedModules(compiled: CompiledCode): CompiledCode {
  const files = new Map(compiled.files);
  for (const [path, bytes] of files) if (isWasmName(path)) files.set(path, checkedModule(path, bytes));
  return { ...compiled, files };
}

/** Gives the module with all its memories exported, so that they can be measured, and with names for its stack. */
export function checkedModule(path: string, bytes: Uint8Array): Uint8Array {
  requireValid(path, bytes);
  const found = new Map<number, Section>();
  let hasNames = false;
  for (const section of sectionsOf(bytes)) {
    if (section.id !== SECTION.custom) found.set(section.id, section);
    else hasNames ||= NAMES.equals(new Reader(section.content).sized());
  }

  const imported = itemsOf(found.get(SECTION.import), readImport).filter((flags) => flags !== null);
  const memories = [...imported, ...itemsOf(found.get(SECTION.memory), readLimits)];
  if (memories.some((flags) => flags & IS_SHARED))
    throw new InputError(
      `${path} uses shared memory, which a strategy cannot have. Build it without threads.`,
    );

  const own = found.get(SECTION.export);
  const exports = itemsOf(
    own,
    (reader): Export => ({ name: reader.sized(), kind: reader.byte(), index: reader.number() }),
  );
  const start =
    own?.start ?? [...found.values()].find(({ id }) => AFTER_EXPORTS.includes(id))?.start ?? bytes.length;
  const all = [...exports, ...missingExports(exports, imported.length, memories.length)];
  const entries = all.map(({ name, kind, index }) =>
    Buffer.concat([sizedBytes(name), Buffer.of(kind), numberBytes(index)]),
  );
  const checked = Buffer.concat([
    bytes.subarray(0, start),
    sectionBytes(SECTION.export, listBytes(entries)),
    bytes.subarray(own?.end ?? start),
    ...(hasNames ? [] : [namesSection(exports)]),
  ]);
  // V8 allows only so many exports.
  if (all.length > exports.length) requireValid(path, checked);
  return checked;
}

function requireValid(path: string, bytes: Uint8Array): void {
  try {
    // V8 only checks the functions here. It would compile each at its first call.
    new WebAssembly.Module(bytes as Uint8Array<ArrayBuffer>);
  } catch (error) {
    const cause = messageOf(error).replace('WebAssembly.Module(): ', '').slice(0, 300);
    throw new InputError(`${path} is not a valid WebAssembly module. Build it again. (${cause})`);
  }
}

/** Gives the flags of a memory or a table. */
function readLimits(reader: Reader): number {
  const flags = reader.byte();
  reader.number();
  if (flags & HAS_MAXIMUM) reader.number();
  return flags;
}

/** Gives the flags of an imported memory, and `null` for any other import. */
function readImport(reader: Reader): number | null {
  reader.sized();
  reader.sized();
  const kind = reader.byte();
  if (kind === KIND.memory) return readLimits(reader);
  if (kind !== KIND.function && LONG_TYPES.includes(reader.byte())) reader.number();
  if (kind === KIND.table) readLimits(reader);
  else reader.number();
  return null;
}

/** Exports for the memories from `first` up to `end` that have none. */
function* missingExports(exports: readonly Export[], first: number, end: number): Generator<Export> {
  const exported = new Set(exports.filter(({ kind }) => kind === KIND.memory).map(({ index }) => index));
  const taken = new Set(exports.map(({ name }) => Buffer.from(name).toString()));
  for (let index = first; index < end; index++) {
    if (exported.has(index)) continue;
    let name = `joute:memory${index}`;
    while (taken.has(name)) name += '_';
    yield { name: Buffer.from(name), kind: KIND.memory, index };
  }
}

/** A stripped module still says what its exported functions are called. */
function namesSection(exports: readonly Export[]): Buffer {
  const names = new Map(
    exports.filter(({ kind }) => kind === KIND.function).map(({ index, name }) => [index, name]),
  );
  const entries = [...names]
    .sort(([a], [b]) => a - b)
    .map(([index, name]) => Buffer.concat([numberBytes(index), sizedBytes(name)]));
  return sectionBytes(
    SECTION.custom,
    Buffer.concat([sizedBytes(NAMES), sectionBytes(FUNCTION_NAMES, listBytes(entries))]),
  );
}
