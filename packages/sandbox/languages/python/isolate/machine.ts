// CPython, as Pyodide compiles it to WebAssembly. Pyodide's own bridge to JavaScript is never started.
// WebAssembly reaches the outside only through its imports, and all but those listed here are cut.
import createModule from 'pyodide/pyodide.asm.mjs';
import { LIMITS } from '#core/limits.ts';

export interface MachineFiles {
  readonly wasm: WebAssembly.Module;
  /** The standard library, zipped. */
  readonly library: ArrayBufferLike;
  /** The memory of a Python that has started. It is missing only while that image is being made. */
  readonly image?: ArrayBufferLike;
}

interface FileSystem {
  mkdirTree(path: string, mode?: number): void;
  writeFile(path: string, content: string | Uint8Array): void;
  chmod(path: string, mode: number): void;
  chdir(path: string): void;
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
  UTF8ToString(address: number, length?: number, ignoreNul?: boolean): string;
  /** These two are replaced whenever the memory grows. */
  readonly HEAPU8: Uint8Array;
  readonly HEAPU32: Uint32Array;
  /** Its files exist only in this isolate's memory. */
  readonly FS: FileSystem;
  readonly ENV: Record<string, string>;
}

/** Reading files in memory, the clock, and what CPython needs in order to run at all. */
const KEPT = new RegExp(
  `^(${[
    '__syscall_(openat|fcntl64|ioctl|faccessat|f?stat64|lstat64|newfstatat|getcwd|chdir|getdents64|readlinkat|dup)',
    'fd_(close|read|write|seek|pread|fdstat_get)|environ_(sizes_)?get',
    'clock_(res|time)_get|emscripten_(date|get)_now|_(tzset|timegm|mktime|localtime|gmtime)_js',
    'emscripten_get_heap_max|_emscripten_get_progname|_Py_CheckEmscriptenSignals_Helper',
  ].join('|')})$`,
);
/** A system call that is cut fails as it would on a system that lacks it, so Python raises an OSError. */
const SYSTEM_CALL = /^(__syscall_|_emscripten_system$|_setitimer_js$|_m(un)?map_js$|getaddrinfo$)/;
const NO_SUCH_CALL = -52;
/** These need do nothing. Pyodide calls them as it starts, or to try its own way before a system call. */
const IGNORED = /^(__hiwire_deduplicate_new$|_Py_emscripten_runtime$|_maybe_|_try_)/;
/** Emscripten puts each function that it is shown in a table, which is slow. It needs only these of the 8,000. */
const FOR_EMSCRIPTEN = /^(malloc$|free$|_*emscripten_|__wasm_)/;

const ENVIRONMENT = { PYTHONHOME: '/', PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1', PYTHONUTF8: '1' };
const LIBRARY = '/lib/python314.zip';

type Imports = Record<string, (...values: number[]) => unknown>;

export async function startMachine(
  { wasm, library, image }: MachineFiles,
  write: (text: string) => void,
  onFull: () => void,
): Promise<Machine> {
  let exports: WebAssembly.Exports = {};
  const memory = (): WebAssembly.Memory => exports.memory as WebAssembly.Memory;
  let resize: Imports[string] = () => false;

  function instantiateWasm(
    imports: { env: Imports },
    done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void {
    const { env } = imports;
    resize = env.emscripten_resize_heap;
    const mostBytes = (image?.byteLength ?? 0) + LIMITS.heapMb * 2 ** 20;
    const replaced: Imports = {
      // Past the limit, Python raises a MemoryError.
      emscripten_resize_heap(bytes) {
        if (bytes >>> 0 <= mostBytes) return resize(bytes);
        onFull();
        return false;
      },
      // The harness has seeded `Math.random`, so even `os.urandom` repeats with the match.
      random_get(address, length) {
        const bytes = new Uint8Array(memory().buffer, address, length);
        for (let index = 0; index < length; index++) bytes[index] = 256 * Math.random();
        return 0;
      },
    };
    for (const { name } of WebAssembly.Module.imports(wasm)) {
      if (KEPT.test(name)) continue;
      // Emscripten reads a function's signature from it.
      env[name] = Object.assign(replaced[name] ?? cut(name), { sig: (env[name] as { sig?: string })?.sig });
    }
    ({ exports } = new WebAssembly.Instance(wasm, imports));
    const shown = Object.entries(exports).filter(
      ([name, value]) => typeof value !== 'function' || FOR_EMSCRIPTEN.test(name),
    );
    done({ exports: Object.fromEntries(shown) }, wasm);
  }

  // Where Pyodide finds this, as on Node 26, it wraps exports that are hidden from it above, and cannot start.
  Reflect.deleteProperty(WebAssembly, 'Suspending');
  const print = (line: string): void => write(`${line}\n`);
  const machine = (await createModule({
    API: {},
    noInitialRun: true,
    instantiateWasm,
    stdin: () => null,
    print,
    printErr: print,
    preRun: [
      ({ FS, ENV }: Machine) => {
        Object.assign(ENV, ENVIRONMENT);
        addFiles(FS, [[LIBRARY, new Uint8Array(library)]]);
        for (const folder of ['/tmp', '/home', '/home/web_user']) FS.chmod(folder, READ_ONLY);
      },
    ],
  })) as Machine;
  if (image !== undefined) {
    if (image.byteLength > memory().buffer.byteLength) resize(image.byteLength);
    machine.HEAPU8.set(new Uint8Array(image));
  }
  return Object.assign(machine, {
    c: exports,
    addressOf: (name: string) => (exports[name] as WebAssembly.Global).value,
  });
}

function cut(name: string): () => number | null {
  if (IGNORED.test(name)) return () => null;
  if (SYSTEM_CALL.test(name)) return () => NO_SUCH_CALL;
  return () => {
    throw new Error(`Python was stopped, because it called ${name}.`);
  };
}

const READ_ONLY = 0o555;

/** Python may read these files. It can write none, since `chmod` and `mkdir` are cut and no folder is open to it. */
export function addFiles(FS: FileSystem, files: readonly (readonly [string, string | Uint8Array])[]): void {
  const folders = new Set(['/']);
  FS.chmod('/', 0o777);
  for (const [path, content] of files) {
    for (let end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1))
      folders.add(path.slice(0, end));
    FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    FS.writeFile(path, content);
    FS.chmod(path, READ_ONLY);
  }
  for (const folder of folders) FS.chmod(folder, READ_ONLY);
}
