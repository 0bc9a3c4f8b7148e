// The files that Python sees. They exist only in this isolate's memory, and only Joute can add one.

/** Emscripten's numbers, which are not Linux's. */
export const ERRNO = {
  access: 2,
  badDescriptor: 8,
  exists: 20,
  invalid: 28,
  isFolder: 31,
  tooManyOpen: 33,
  noDevice: 43,
  missing: 44,
  noMemory: 48,
  noSuchCall: 52,
  notFolder: 54,
  notTerminal: 59,
  range: 68,
  notSeekable: 70,
};

/** Python raises it as an OSError. */
export class SystemError {
  readonly errno: number;

  constructor(name: keyof typeof ERRNO) {
    this.errno = ERRNO[name];
  }
}

export interface Folder {
  readonly kind: 'folder';
  readonly id: number;
  readonly path: string;
  readonly parent?: Folder;
  readonly entries: Map<string, Entry>;
}

interface File {
  readonly kind: 'file';
  readonly id: number;
  readonly size: number;
  readonly fetch: () => Uint8Array;
  content?: Uint8Array;
}

/** What is written to it is dropped, unless it is the log. It reads as empty, unless it is chance. */
interface Device {
  readonly kind: 'null' | 'log' | 'chance';
  readonly id: number;
}

export type Entry = Folder | File | Device;

const DEVICES = {
  null: 'null',
  stdin: 'null',
  stdout: 'log',
  stderr: 'log',
  tty: 'log',
  random: 'chance',
  urandom: 'chance',
} as const;

/** A file is fetched only if it is read, so a large project costs a match no more than a small one. */
export function contentOf(file: File): Uint8Array {
  file.content ??= file.fetch();
  return file.content;
}

export class FileSystem {
  #lastId = 1;
  readonly #root: Folder = { kind: 'folder', id: 1, path: '', entries: new Map() };
  current = this.#root;

  constructor() {
    for (const path of ['/tmp', '/home/web_user']) this.#makeFolder(path);
    const { entries } = this.#makeFolder('/dev');
    for (const [name, kind] of Object.entries(DEVICES)) entries.set(name, { kind, id: ++this.#lastId });
  }

  add(path: string, size: number, fetch: () => Uint8Array): void {
    const slash = path.lastIndexOf('/');
    const { entries } = this.#makeFolder(path.slice(0, slash));
    entries.set(path.slice(slash + 1), { kind: 'file', id: ++this.#lastId, size, fetch });
  }

  chdir(path: string): void {
    this.current = folderOf(this.find(path));
  }

  find(path: string, from: Entry = this.current): Entry {
    if (path === '') throw new SystemError('missing');
    let entry = path[0] === '/' ? this.#root : from;
    for (const name of path.split('/')) {
      const next: Entry | undefined = step(folderOf(entry), name) ?? stepLoosely(folderOf(entry), name);
      if (next === undefined) throw new SystemError('missing');
      entry = next;
    }
    return entry;
  }

  #makeFolder(path: string): Folder {
    let parent = this.#root;
    for (const name of path.split('/')) {
      let next = step(parent, name);
      if (next === undefined) {
        const id = ++this.#lastId;
        next = { kind: 'folder', id, path: `${parent.path}/${name}`, parent, entries: new Map() };
        parent.entries.set(name, next);
      }
      if (next.kind !== 'folder') throw new Error(`${parent.path}/${name} is both a file and a folder.`);
      parent = next;
    }
    return parent;
  }
}

export function folderOf(entry: Entry): Folder {
  if (entry.kind !== 'folder') throw new SystemError('notFolder');
  return entry;
}

/** Windows and macOS ignore case, so a project may well spell a name differently from its file. */
function stepLoosely({ entries }: Folder, name: string): Entry | undefined {
  const wanted = name.normalize().toLowerCase();
  return [...entries].find(([each]) => each.normalize().toLowerCase() === wanted)?.[1];
}

function step(folder: Folder, name: string): Entry | undefined {
  if (name === '' || name === '.') return folder;
  return name === '..' ? (folder.parent ?? folder) : folder.entries.get(name);
}
