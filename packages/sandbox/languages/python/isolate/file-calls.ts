// The system calls with which Python reads files, as Emscripten's C library makes them. None changes a file.
import { LIMITS } from '#core/limits.ts';
import { contentOf, type Entry, type FileSystem, folderOf, SystemError } from './file-system.ts';
import type { Heap } from './heap.ts';

/** An argument of 64 bits arrives as a bigint. */
export type Calls = Record<string, (...values: never[]) => unknown>;

interface OpenFile {
  readonly entry: Entry;
  readonly flags: number;
  position: number;
}

const OPEN = {
  access: 3,
  read: 0,
  write: 1,
  create: 0o100,
  exclusive: 0o200,
  truncate: 0o1000,
  folder: 0o200000,
};
const FCNTL = { duplicate: 0, getFlags: 3, setFlags: 4, duplicateClosing: 1030 };
const LOCK = { ask: 12, take: 13, wait: 14, free: 2 };
const TERMINAL = { sizeRequest: 0x5413, rows: 24, columns: 80 };
const MAY_WRITE = 2;
const MAP_SHARED = 1;
const CURRENT_FOLDER = -100;
const EMPTY_PATH = 0x1000;
const MOST_OPEN = 4096;
const STAT_SIZE = 96;
const LISTING_SIZE = 280;

/** A kind's number in `stat`, which is that in a listing too, then its permissions and its number in WASI. */
const KINDS: Record<Entry['kind'], { type: number; permissions: number; wasi: number }> = {
  folder: { type: 4, permissions: 0o555, wasi: 3 },
  file: { type: 8, permissions: 0o555, wasi: 4 },
  null: { type: 2, permissions: 0o666, wasi: 4 },
  chance: { type: 2, permissions: 0o666, wasi: 4 },
  // As a terminal, it gets each line at once.
  log: { type: 2, permissions: 0o666, wasi: 2 },
};

const sizeOf = (entry: Entry): number => (entry.kind === 'file' ? entry.size : 0);
const parentOf = (path: string): string => path.replace(/[^/]+\/*$/, '.');
const isWritable = (entry: Entry): boolean => (KINDS[entry.kind].permissions & MAY_WRITE) !== 0;

export function fileCalls(
  heap: Heap,
  files: FileSystem,
  log: (text: string) => void,
  allocate: (size: number) => number,
): Calls {
  const open: (OpenFile | undefined)[] = ['stdin', 'stdout', 'stderr'].map((name, index) => ({
    entry: files.find(`/dev/${name}`),
    flags: index === 0 ? OPEN.read : OPEN.write,
    position: 0,
  }));
  const wordAt = (address: number): number => heap.view.getUint32(address, true);
  const setWord = (address: number, value: number): void => heap.view.setUint32(address, value, true);
  const setLong = (address: number, value: number): void =>
    heap.view.setBigInt64(address, BigInt(value), true);

  function opened(descriptor: number, unless?: number): OpenFile {
    const file = open[descriptor];
    if (file === undefined || (file.flags & OPEN.access) === unless) throw new SystemError('badDescriptor');
    return file;
  }

  function keep(file: OpenFile, least = 0): number {
    if (least >= MOST_OPEN) throw new SystemError('invalid');
    let descriptor = least;
    while (open[descriptor] !== undefined) descriptor++;
    if (descriptor >= MOST_OPEN) throw new SystemError('tooManyOpen');
    open[descriptor] = file;
    return descriptor;
  }

  function find(folder: number, path: string): Entry {
    return files.find(path, folder === CURRENT_FOLDER || path[0] === '/' ? undefined : opened(folder).entry);
  }

  /** Only what is missing fails for another reason than that nothing may be written. */
  function refuseChange(folder: number, path: string): never {
    find(folder, path);
    throw new SystemError('access');
  }

  /** Every time is 0, so that files look the same in every match. */
  function stat(entry: Entry, address: number): void {
    const { type, permissions } = KINDS[entry.kind];
    heap.bytes.fill(0, address, address + STAT_SIZE);
    setWord(address, 1);
    setWord(address + 4, (type << 12) | permissions);
    setWord(address + 8, 1);
    setLong(address + 24, sizeOf(entry));
    setWord(address + 32, 4096);
    setWord(address + 36, Math.ceil(sizeOf(entry) / 512));
    setLong(address + 88, entry.id);
  }

  /** The harness has seeded `Math.random`, so even `os.urandom` repeats with the match. */
  function fillByChance(address: number, length: number): void {
    const bytes = heap.bytes.subarray(address, address + length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = 256 * Math.random();
  }

  /** Calls `use` for each of a list of buffers, and notes how many bytes it took in all. */
  function overBuffers(
    list: number,
    count: number,
    result: number,
    use: (address: number, length: number) => number,
  ): void {
    let total = 0;
    for (let at = list; at < list + 8 * count; at += 8) total += use(wordAt(at), wordAt(at + 4));
    setWord(result, total);
  }

  function read(file: OpenFile, list: number, count: number, result: number): void {
    const { entry } = file;
    if (entry.kind === 'folder') throw new SystemError('isFolder');
    overBuffers(list, count, result, (address, length) => {
      if (entry.kind === 'chance') fillByChance(address, length);
      if (entry.kind !== 'file') return entry.kind === 'chance' ? length : 0;
      const part = contentOf(entry).subarray(file.position, file.position + length);
      heap.bytes.set(part, address);
      file.position += part.length;
      return part.length;
    });
  }

  function positionOf(position: number): number {
    if (position < 0 || !Number.isSafeInteger(position)) throw new SystemError('invalid');
    return position;
  }

  const statPath = (path: number, address: number): void => stat(files.find(heap.read(path)), address);

  const calls: Calls = {
    __syscall_openat(folder: number, address: number, flags: number) {
      const path = heap.read(address);
      const writes = (flags & (OPEN.access | OPEN.truncate)) !== 0;
      let entry: Entry;
      try {
        entry = find(folder, path);
      } catch (error) {
        if (!(error instanceof SystemError) || !(flags & OPEN.create)) throw error;
        refuseChange(folder, parentOf(path));
      }
      if (flags & OPEN.create && flags & OPEN.exclusive) throw new SystemError('exists');
      if (flags & OPEN.folder) folderOf(entry);
      if (writes && !isWritable(entry))
        throw new SystemError(entry.kind === 'folder' ? 'isFolder' : 'access');
      return keep({ entry, flags, position: 0 });
    },
    __syscall_mkdirat(folder: number, address: number) {
      const path = heap.read(address);
      try {
        find(folder, path);
      } catch {
        refuseChange(folder, parentOf(path));
      }
      throw new SystemError('exists');
    },
    __syscall_unlinkat: (folder: number, path: number) => refuseChange(folder, heap.read(path)),
    __syscall_renameat: (folder: number, path: number) => refuseChange(folder, heap.read(path)),
    __syscall_rmdir: (path: number) => refuseChange(CURRENT_FOLDER, heap.read(path)),
    // The map is a copy, which the C library frees.
    _mmap_js(
      size: number,
      rights: number,
      flags: number,
      descriptor: number,
      offset: bigint,
      isCopy: number,
      result: number,
    ) {
      const { entry } = opened(descriptor, OPEN.write);
      if (entry.kind !== 'file') throw new SystemError('noDevice');
      if (rights & MAY_WRITE && flags & MAP_SHARED) throw new SystemError('access');
      const address = allocate(size);
      if (address === 0) throw new SystemError('noMemory');
      heap.bytes.set(contentOf(entry).subarray(Number(offset), Number(offset) + size), address);
      setWord(isCopy, 1);
      setWord(result, address);
    },
    _munmap_js() {},
    __syscall_dup: (descriptor: number) => keep(opened(descriptor)),
    __syscall_fcntl64(descriptor: number, command: number, rest: number) {
      const file = opened(descriptor);
      if (command === FCNTL.duplicate || command === FCNTL.duplicateClosing) return keep(file, wordAt(rest));
      // SQLite locks a file even to read it. No other process can hold a lock.
      if (command === LOCK.ask) return heap.view.setUint16(wordAt(rest), LOCK.free, true);
      if (command === LOCK.take || command === LOCK.wait) return 0;
      if (command > FCNTL.setFlags) throw new SystemError('invalid');
      return command === FCNTL.getFlags ? file.flags : 0;
    },
    __syscall_ioctl(descriptor: number, request: number, rest: number) {
      if (opened(descriptor).entry.kind !== 'log' || request !== TERMINAL.sizeRequest)
        throw new SystemError('notTerminal');
      setWord(wordAt(rest), TERMINAL.rows | (TERMINAL.columns << 16));
    },
    __syscall_faccessat(folder: number, path: number, wanted: number) {
      if (!isWritable(find(folder, heap.read(path))) && wanted & MAY_WRITE) throw new SystemError('access');
    },
    __syscall_stat64: statPath,
    __syscall_lstat64: statPath,
    __syscall_fstat64: (descriptor: number, address: number) => stat(opened(descriptor).entry, address),
    __syscall_newfstatat(folder: number, path: number, address: number, flags: number) {
      const text = heap.read(path);
      stat(text === '' && flags & EMPTY_PATH ? opened(folder).entry : find(folder, text), address);
    },
    __syscall_readlinkat(folder: number, path: number) {
      find(folder, heap.read(path));
      // Nothing is a link.
      throw new SystemError('invalid');
    },
    __syscall_chdir: (path: number) => files.chdir(heap.read(path)),
    __syscall_getcwd(address: number, room: number) {
      let written = 0;
      heap.write(files.current.path || '/', (size) => {
        if (size > room) throw new SystemError('range');
        written = size;
        return address;
      });
      return written;
    },
    __syscall_getdents64(descriptor: number, address: number, room: number) {
      const file = opened(descriptor);
      const end = file.position + Math.floor(room / LISTING_SIZE);
      let at = address;
      for (const [name, entry] of [...folderOf(file.entry).entries].slice(file.position, end)) {
        setLong(at, entry.id);
        setLong(at + 8, ++file.position);
        heap.view.setUint16(at + 16, LISTING_SIZE, true);
        heap.bytes[at + 18] = KINDS[entry.kind].type;
        heap.write(name, (size) => {
          if (size > 256) throw new SystemError('range');
          return at + 19;
        });
        at += LISTING_SIZE;
      }
      return at - address;
    },

    fd_close(descriptor: number) {
      opened(descriptor);
      open[descriptor] = undefined;
    },
    fd_read: (descriptor: number, list: number, count: number, result: number) =>
      read(opened(descriptor, OPEN.write), list, count, result),
    fd_pread: (descriptor: number, list: number, count: number, offset: bigint, result: number) =>
      read({ ...opened(descriptor, OPEN.write), position: positionOf(Number(offset)) }, list, count, result),
    fd_write(descriptor: number, list: number, count: number, result: number) {
      const { entry } = opened(descriptor, OPEN.read);
      overBuffers(list, count, result, (address, length) => {
        // The log would drop the rest.
        if (entry.kind === 'log' && length > 0)
          log(heap.read(address, Math.min(length, 2 * LIMITS.logBytes)));
        return length;
      });
    },
    fd_seek(descriptor: number, offset: bigint, whence: number, result: number) {
      const file = opened(descriptor);
      if (file.entry.kind === 'log') throw new SystemError('notSeekable');
      file.position = positionOf([0, file.position, sizeOf(file.entry)][whence] + Number(offset));
      setLong(result, file.position);
    },
    fd_fdstat_get(descriptor: number, address: number) {
      const { wasi } = KINDS[opened(descriptor).entry.kind];
      heap.bytes.fill(0, address, address + 24)[address] = wasi;
    },
    random_get: fillByChance,
  };

  // A failure is a number, which is negative except in WASI's calls.
  for (const [name, call] of Object.entries(calls)) {
    const sign = name.startsWith('_') ? -1 : 1;
    calls[name] = (...values) => {
      try {
        return call(...values) ?? 0;
      } catch (error) {
        if (error instanceof SystemError) return sign * error.errno;
        throw error;
      }
    };
  }
  return calls;
}
