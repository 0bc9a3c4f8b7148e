// `joute/wasi`: the system that a program built for WASI preview 1 finds. It has a clock, chance and a log, and no files.
// It uses nothing of Node's, so the isolate, the debugger and a team's tests all run this one.

/** What the strategy itself has. */
export interface Host {
  /** In milliseconds since `epochMs`. */
  now(): number;
  readonly epochMs: number;
  random(): number;
  write(text: string): void;
}

export interface Wasi {
  instantiate(module: WebAssembly.Module, imports?: WebAssembly.Imports): WebAssembly.Exports;
}

const SYSTEM = 'wasi_snapshot_preview1';
const ERRNO = { success: 0, badFile: 8, invalid: 28, notImplemented: 52, notSeekable: 70 };
const CLOCK = { real: 0, last: 3 };
const EVENT = { clock: 0, read: 1 };
const WISH_BYTES = 48;
const EVENT_BYTES = 32;
const CHARACTER_DEVICE = 2;
const RIGHT = { read: 2n, write: 64n };
const STDIN = 0;
const STDERR = 2;
/** A log keeps less than this of one write, so the rest is not decoded. */
const LONGEST_WRITE = 20_000;

export function makeWasi(host: Host): Wasi {
  return {
    instantiate(module, imports = {}) {
      if (typeof WebAssembly === 'undefined' || !(module instanceof WebAssembly.Module))
        throw new TypeError("instantiate needs a module, as from: import engine from './engine.wasm'");
      let memory: unknown;
      const calls = systemCalls(host, () => {
        if (memory instanceof WebAssembly.Memory) return new DataView(memory.buffer);
        throw new Error('A WASI module must export its memory as "memory"');
      });
      const system = { ...calls, ...imports[SYSTEM] } as WebAssembly.ModuleImports;
      const all: WebAssembly.Imports = { ...imports, [SYSTEM]: system };
      const missing: string[] = [];
      for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
        if (from === SYSTEM)
          system[name] ??= () => (/^(fd|path|sock)_/.test(name) ? ERRNO.badFile : ERRNO.notImplemented);
        if (all[from]?.[name] === undefined) missing.push(`${from}.${name}`);
        else if (kind === 'memory') memory ??= all[from][name];
      }
      if (missing.length > 0)
        throw new WebAssembly.LinkError(
          `The module imports ${missing.join(', ')}, which instantiate was not given`,
        );
      const { exports } = new WebAssembly.Instance(module, all);
      memory = exports.memory ?? memory;
      if (typeof exports._initialize === 'function') exports._initialize();
      return exports;
    },
  };
}

/** An address arrives as a signed number, but a strategy's memory is too small for that to matter. */
function systemCalls(host: Host, view: () => DataView): WebAssembly.ModuleImports {
  const decode = utf8Decoder();
  const put32 = (address: number, value: number): number => {
    view().setUint32(address, value, true);
    return ERRNO.success;
  };
  const put64 = (address: number, value: bigint): number => {
    view().setBigUint64(address, value, true);
    return ERRNO.success;
  };
  const nanoseconds = (ms: number): bigint => BigInt(Math.round(ms * 1000)) * 1000n;
  const isStream = (file: number): boolean => file >= STDIN && file <= STDERR;
  const isClock = (clock: number): boolean => clock >= CLOCK.real && clock <= CLOCK.last;
  const succeed = (): number => ERRNO.success;
  const emptyList = (count: number, size: number): number => put32(count, 0) || put32(size, 0);

  return {
    args_sizes_get: emptyList,
    args_get: succeed,
    environ_sizes_get: emptyList,
    environ_get: succeed,
    sched_yield: succeed,

    clock_res_get: (clock: number, result: number) => (isClock(clock) ? put64(result, 1000n) : ERRNO.invalid),
    clock_time_get: (clock: number, _precision: bigint, result: number) =>
      isClock(clock) ? put64(result, nanoseconds(host.now() + offsetOf(host, clock))) : ERRNO.invalid,

    random_get(address: number, length: number) {
      const bytes = new Uint8Array(view().buffer, address, length);
      for (let index = 0; index < length; index++) bytes[index] = host.random() * 256;
      return ERRNO.success;
    },

    // The three streams pass for a terminal, so that C's library sends each line as it ends.
    fd_fdstat_get(file: number, result: number) {
      if (!isStream(file)) return ERRNO.badFile;
      put64(result, BigInt(CHARACTER_DEVICE));
      put64(result + 8, file === STDIN ? RIGHT.read : RIGHT.write);
      return put64(result + 16, 0n);
    },
    fd_seek: (file: number) => (isStream(file) ? ERRNO.notSeekable : ERRNO.badFile),
    fd_read: (file: number, _pieces: number, _count: number, result: number) =>
      file === STDIN ? put32(result, 0) : ERRNO.badFile,
    fd_write(file: number, pieces: number, count: number, result: number) {
      if (!isStream(file) || file === STDIN) return ERRNO.badFile;
      const memory = view();
      let written = 0;
      let text = '';
      for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
        const bytes = new Uint8Array(
          memory.buffer,
          memory.getUint32(piece, true),
          memory.getUint32(piece + 4, true),
        );
        if (written < LONGEST_WRITE) text += decode(bytes.subarray(0, LONGEST_WRITE));
        written += bytes.length;
      }
      if (text !== '') host.write(text);
      return put32(result, written);
    },

    poll_oneoff: (wishes: number, events: number, count: number, result: number) =>
      count === 0 ? ERRNO.invalid : put32(result, poll(host, view(), wishes, events, count)),

    proc_exit(code: number) {
      throw Object.assign(new Error(`The module called exit(${code})`), { exitCode: code });
    },
  };
}

/**
 * Waits for the first of a list of things, writes it as an event, and gives the number of events. The clock is CPU time, so a
 * sleep uses it. Input never comes in time: an engine that looks for a command while it thinks goes on thinking.
 */
function poll(host: Host, memory: DataView, wishes: number, event: number, count: number): number {
  const now = host.now();
  const dueAt = (wish: number): number => {
    const kind = memory.getUint8(wish + 8);
    if (kind !== EVENT.clock) return kind === EVENT.read ? Infinity : now;
    const isAbsolute = memory.getUint16(wish + 40, true) === 1;
    const start = isAbsolute ? -offsetOf(host, memory.getUint32(wish + 16, true)) : now;
    return start + Number(memory.getBigUint64(wish + 24, true)) / 1e6;
  };
  let first = wishes;
  for (let wish = wishes; wish < wishes + WISH_BYTES * count; wish += WISH_BYTES)
    if (dueAt(wish) < dueAt(first)) first = wish;
  const due = dueAt(first);
  while (due < Infinity && host.now() < due);
  const [label, kind] = [memory.getBigUint64(first, true), memory.getUint8(first + 8)];
  new Uint8Array(memory.buffer, event, EVENT_BYTES).fill(0);
  memory.setBigUint64(event, label, true);
  memory.setUint8(event + 10, kind);
  return 1;
}

function offsetOf({ epochMs }: Host, clock: number): number {
  return clock === CLOCK.real ? epochMs : 0;
}

/** An isolate has no TextDecoder of its own. A character may be split between two calls. */
export function utf8Decoder(): (bytes: Uint8Array) => string {
  let point = 0;
  let awaited = 0;
  return (bytes) => {
    let text = '';
    for (const byte of bytes) {
      if (awaited > 0 && byte >> 6 === 2) {
        point = (point << 6) | (byte & 63);
        if (--awaited === 0) text += point <= 0x10ffff ? String.fromCodePoint(point) : '\uFFFD';
        continue;
      }
      if (awaited > 0) text += '\uFFFD';
      // A first byte begins with a one for each byte of its character.
      const ones = Math.clz32(~(byte << 24));
      awaited = ones >= 2 && ones <= 4 ? ones - 1 : 0;
      point = byte & (127 >> ones);
      if (awaited === 0) text += ones === 0 ? String.fromCharCode(byte) : '\uFFFD';
    }
    return text;
  };
}
