// Where a project's files are found: a zip, a disk or a collection of hand-ins.
import { posix } from 'node:path';
import { looseName } from '#core/text/text.ts';

export interface FolderFile {
  /** As the folder spells it. */
  readonly path: string;
  readonly size: number;
  /** Throws an InputError that says why it cannot be read. */
  read(): Promise<Uint8Array>;
}

export interface Folder {
  find(path: string): Promise<FolderFile | null>;
  /** The paths of what is directly in a folder, such as `lib/`, or `` for the top. A folder's path ends with `/`. */
  list(folder: string): Promise<readonly string[]>;
}

export const leavesFolder = (path: string): boolean => /^(\/|\.\.(\/|$))|[\\:\0]/.test(path);

/** The folders that hold a path, outermost first. The first is the top. */
export const foldersOf = (path: string): string[] => [
  '',
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)),
];

/** Of two files with one path, the last counts. */
export function folderOf(files: readonly FolderFile[]): Folder {
  const exactly = new Map(files.map((file) => [file.path, file]));
  const loosely = new Map(files.map((file) => [looseName(file.path), file]));
  // A folder is split only when it is listed, so a path of any depth costs no more than its length.
  const below = new Map([['', [...exactly.keys()]]]);
  const listed = new Map<string, string[]>();
  return {
    find: async (path) => exactly.get(path) ?? loosely.get(looseName(path)) ?? null,
    list: async (folder) => list(folder),
  };

  function list(folder: string): string[] {
    if (listed.has(folder)) return listed.get(folder) as string[];
    if (!below.has(folder)) list(folder.replace(/[^/]*\/$/, ''));
    const parts = Map.groupBy(below.get(folder) ?? [], (path) =>
      path.slice(0, path.indexOf('/', folder.length) + 1 || undefined),
    );
    for (const [path, inside] of parts) if (path.endsWith('/')) below.set(path, inside);
    listed.set(folder, [...parts.keys()]);
    return [...parts.keys()];
  }
}

export function folderInMemory(files: ReadonlyMap<string, Uint8Array>): Folder {
  return folderOf(
    Array.from(files, ([path, bytes]) => ({ path, size: bytes.length, read: async () => bytes })),
  );
}

/** A folder of tests would be taken for clutter. */
const PACKAGE_NAME = /^(?!tests?$)[\p{L}_][\p{L}\p{N}_]*$/u;

/** The folders that all these paths begin with, such as `bot/src/`. It stops before a Python package, which is imported by its name. */
export function commonFolder(paths: readonly string[]): string {
  const [first = ''] = paths;
  let length = first.length;
  for (const path of paths) {
    let same = 0;
    while (same < length && path[same] === first[same]) same++;
    length = same;
  }
  let common = first.slice(0, first.slice(0, length).lastIndexOf('/') + 1);
  while (PACKAGE_NAME.test(posix.basename(common)) && paths.includes(`${common}__init__.py`))
    common = common.slice(0, -posix.basename(common).length - 1);
  return common;
}
