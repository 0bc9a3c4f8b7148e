// CPython, as Pyodide compiles it to WebAssembly. None of Pyodide's JavaScript runs: starting it costs as much as twenty
// short matches. WebAssembly reaches the outside only through its imports, and all but those given here are cut.
import { LIMITS } from '#core/limits.ts';
import { type Calls, fileCalls } from './file-calls.ts';
import { ERRNO, FileSystem } from './file-system.ts';
import { Heap } from './heap.ts';
import { timeCalls } from './time-calls.ts';

export interface MachineFiles {
  /** It exports only what this script names, as ../binaries.ts explains. */
  readonly wasm: WebAssembly.Module;
  readonly adapter: WebAssembly.Module;
  /** The standard library, zipped. */
  readonly library: ArrayBufferLike;
  /** The memory of a Python that has started. It is missing only while that image is being made. */
  readonly image?: WebAssembly.Memory;
}

export interface Machine {
  /** CPython's C functions. Every argument is a number, and most are addresses. */
  readonly c: Record<string, (...values: number[]) => number>;
  /** The address of one of CPython's variables. */
  addressOf(name: string): number;
  /** Makes a function that C can call, with three arguments. */
  addFunction(call: (...values: number[]) => number, signature: 'iiii'): number;
  /** Copies a text into a new block of memory, which the caller must free. */
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number, length?: number): string;
  /** These two are replaced whenever the memory grows. */
  readonly HEAPU8: Uint8Array;
  readonly HEAPU32: Uint32Array;
  readonly FS: FileSystem;
}

/** A system call that is cut fails as it would on a system that lacks it, so Python raises an OSError. */
const SYSTEM_CALL = /^(__syscall_|_emscripten_system$|_setitimer_js$|getaddrinfo$)/;
/** These need do nothing. Pyodide calls them as it starts, or to try its own way before a system call. */
const IGNORED =
  /^(__hiwire_deduplicate_new$|_Py_emscripten_runtime$|_Py_CheckEmscriptenSignals_Helper$|_maybe_|_try_)/;

const ENVIRONMENT = [
  ...['USER=web_user', 'LOGNAME=web_user', 'HOME=/home/web_user', 'PATH=/', 'PWD=/', 'LANG=C.UTF-8'],
  ...['PYTHONHOME=/', 'PYTHONHASHSEED=0', 'PYTHONDONTWRITEBYTECODE=1', 'PYTHONUTF8=1'],
];
const LIBRARY = '/lib/python314.zip';
/** The memory grows by at least this much, since each step has a cost. */
const GROWTH = 1.2;

export async function startMachine(
  { wasm, adapter, library, image }: MachineFiles,
  write: (text: string) => void,
  onFull: () => void,
): Promise<Machine> {
  const heap = new Heap();
  const FS = new FileSystem();
  FS.add(LIBRARY, library.byteLength, () => new Uint8Array(library));
  const mostBytes = (image?.buffer.byteLength ?? 0) + LIMITS.heapMb * 2 ** 20;

  const given: Calls = {
    ...fileCalls(heap, FS, write, (size) => c.malloc(size)),
    ...timeCalls(heap),
    ...processCalls(heap),
    emscripten_get_heap_max: () => mostBytes,
    // Past the limit, Python raises a MemoryError.
    emscripten_resize_heap(size: number) {
      const fits = size >>> 0 <= mostBytes;
      if (fits) heap.growTo(Math.min(mostBytes, Math.max(size, GROWTH * heap.bytes.length)));
      else onFull();
      return fits;
    },
  };
  const env = new Proxy(
    {},
    { get: (_, name: string) => (name === 'memory' ? image : (given[name] ?? cut(name))) },
  );
  // These are the addresses of a browser's graphics functions.
  const nowhere = new WebAssembly.Global({ value: 'i32', mutable: true }, 0);
  const { exports } = new WebAssembly.Instance(wasm, {
    env,
    wasi_snapshot_preview1: env,
    'GOT.func': new Proxy({}, { get: () => nowhere }),
  });
  heap.attach(exports.memory as WebAssembly.Memory);

  const c = exports as Machine['c'];
  const table = exports.__indirect_function_table as WebAssembly.Table;
  const addressOf = (name: string): number => (exports[name] as WebAssembly.Global).value;
  const adapt = (call: Machine['c'][string]): WebAssembly.Exports =>
    new WebAssembly.Instance(adapter, { env: { table, call } }).exports;

  // It gets the same place in every table, so the image's pointer to it holds.
  const trampoline = table.grow(1, adapt(() => 0).trampoline);
  if (image === undefined) {
    const offset = heap.words[addressOf('_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET') / 4];
    heap.words[(addressOf('_PyRuntime') + offset) / 4] = trampoline;
    c.__wasm_call_ctors();
  }
  // The stack's bounds are not in the memory.
  c.emscripten_stack_init();

  return {
    c,
    addressOf,
    addFunction: (call) => table.grow(1, adapt(call).call),
    stringToNewUTF8: (text) => heap.write(text, c.malloc),
    UTF8ToString: (address, length) => heap.read(address, length),
    get HEAPU8() {
      return heap.bytes;
    },
    get HEAPU32() {
      return heap.words;
    },
    FS,
  };
}

function processCalls(heap: Heap): Calls {
  return {
    environ_sizes_get(count: number, size: number) {
      heap.words[count / 4] = ENVIRONMENT.length;
      heap.words[size / 4] = ENVIRONMENT.join().length + 1;
      return 0;
    },
    environ_get(list: number, address: number) {
      let next = address;
      for (const [index, variable] of ENVIRONMENT.entries()) {
        heap.words[list / 4 + index] = heap.write(variable, () => next);
        next += variable.length + 1;
      }
      return 0;
    },
    _emscripten_get_progname: (address: number) => heap.write('python', () => address),
  };
}

function cut(name: string): () => number | null {
  return () => {
    if (IGNORED.test(name)) return null;
    if (SYSTEM_CALL.test(name)) return -ERRNO.noSuchCall;
    throw new Error(`Python was stopped, because it called ${name}.`);
  };
}
