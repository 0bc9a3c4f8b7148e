// A strategy travels and is stored as one file: its only source, or a zip of its project.

import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import type { Published, StrategyFile } from '#core/game/loaded-game.ts';
import { isZipName } from '#core/languages.ts';
import { ENTRY_NOTE, makeZip } from '#core/make-zip.ts';
import { remember } from '#core/remember.ts';
import { importsIn } from '../languages/python/tokens.ts';
import {
  type Bounds,
  requirePath,
  STATED,
  tooLarge,
  tooLargeInAll,
  tooManyEntries,
  tooManyFiles,
} from './bounds.ts';
import { isClutter, isInToolsFolder, isOwnClutter } from './clutter.ts';
import { chooseEntry } from './entry.ts';
import { commonFolder, folderOf, foldersOf } from './folder.ts';
import { gatherNamed } from './named.ts';
import { refuseOtherArchive } from './other-archives.ts';
import type { Project } from './project.ts';
import { NOTHING_PUBLISHED } from './published.ts';
import { isSource } from './reading.ts';
import { projectOf } from './stored-form.ts';
import { type ZipEntry, zipEntries } from './zip.ts';

/**
 * Throws an InputError if the file is past its bounds, or is a zip with no plain entry.
 * A server or a worker has this done by apart.ts.
 */
export async function openProject(
  { fileName, bytes }: StrategyFile,
  bounds: Bounds = STATED,
  published: Published = NOTHING_PUBLISHED,
  choose = chooseEntry,
): Promise<Project> {
  if (bytes.length > bounds.bytes) throw tooLarge(fileName, bounds);
  if (!isZipName(fileName)) return projectOf({ fileName, bytes });

  const zipped = await listFiles(fileName, bytes, bounds);
  const own = [...zipped].filter(([path]) => !isClutter(path));
  for (const [, { path }] of own) requirePath(path, bounds);
  if (own.length > bounds.files) throw tooManyFiles(fileName);
  if (own.reduce((sum, [, { size }]) => sum + size, 0) > bounds.bytes) throw tooLargeInAll(fileName, bounds);

  // Looking for the entry reads files that are then taken.
  const contents = new Map<ZipEntry, Promise<Uint8Array>>();
  async function read(file: ZipEntry): Promise<Uint8Array> {
    if (file.size > bounds.bytes) throw tooLargeInAll(fileName, bounds);
    if (file.isEncrypted) throw new InputError(`${fileName} has a password. Make the zip again without one.`);
    return remember(contents, file, () => file.read().catch(() => Promise.reject(damaged(fileName))));
  }
  const folder = folderOf(
    Array.from(zipped, ([path, file]) => ({ path, size: file.size, read: () => read(file) })),
  );
  const bytesOf = async (path: string): Promise<Uint8Array> =>
    (await folder.find(path))?.read() ?? new Uint8Array();
  const noted = legacyHookDecode(await bytesOf(ENTRY_NOTE));
  const paths = own.map(([path]) => path);
  const choice = zipped.has(noted)
    ? { entry: noted, warnings: [] }
    : await choose(fileName, paths.filter(isSource), bytesOf, published);

  // Clutter counts only if a source names it.
  const gathering = await gatherNamed(choice.entry, await bytesOf(choice.entry), folder, bounds);
  for (const path of paths) await gathering.offer(path);
  const warnings = [...choice.warnings, ...gathering.warnings()];
  // The editor keeps a team's tests and types, and a source may reach them by a name that it works out.
  // All of Joute's own zip is wanted, but a team may unpack one, and zip it again with `.git` and `node_modules`.
  for (const path of zipped.keys())
    if (zipped.has(noted) ? path !== ENTRY_NOTE && !isInToolsFolder(path) : isOwnClutter(path))
      await gathering.offer(path);
  return { ...gathering.project, ...(warnings.length > 0 && { warnings }) };
}

/** The same project always gives the same bytes. */
export async function packProject(project: Project): Promise<StrategyFile> {
  const { entry, files } = project;
  if (files.size === 1) return { fileName: posix.basename(entry), bytes: files.get(entry) as Uint8Array };
  return { fileName: `${posix.parse(entry).name}.zip`, bytes: await zipProject(project) };
}

/** The folders that hold a whole project, and that it can do without. Python may import one, as in `from src import search`. */
export function outerFolder({ language, files }: Project): string {
  const common = commonFolder([...files.keys()]);
  if (language !== 'python' || common === '') return common;
  const imported = new Set<string>();
  for (const [path, bytes] of files)
    if (isSource(path)) for (const { parts } of importsIn(legacyHookDecode(bytes))) imported.add(parts[0]);
  // In `bot/bot.py`, that name is the file's.
  const isImported = (folder: string): boolean =>
    imported.has(posix.basename(folder)) && !files.has(`${common}${posix.basename(folder)}.py`);
  const folders = foldersOf(common);
  return folders.find((_, index) => index + 1 < folders.length && isImported(folders[index + 1])) ?? common;
}

/** `top` is the length of the start that the paths lose. */
export function zipProject(project: Project, top = outerFolder(project).length): Promise<Uint8Array> {
  const { entry, files } = project;
  const packed = [...files].map(([path, bytes]): [string, Uint8Array] => [path.slice(top), bytes]);
  return makeZip([...packed, [ENTRY_NOTE, Buffer.from(entry.slice(top))]]);
}

function damaged(fileName: string): InputError {
  return new InputError(`${fileName} is damaged, or is not a zip. Make the zip again.`);
}

/** By their paths below the folders that hold the whole project. */
export async function listFiles(
  fileName: string,
  bytes: Uint8Array,
  bounds: Bounds,
): Promise<Map<string, ZipEntry>> {
  const files = new Map<string, ZipEntry>();
  let count = 0;
  const onEntry = (): void => {
    if (++count > bounds.zipEntries) throw tooManyEntries(fileName);
  };
  try {
    for await (const file of zipEntries(bytes, onEntry)) files.set(posix.normalize(file.path), file);
  } catch (error) {
    refuseOtherArchive({ fileName, bytes });
    throw error instanceof InputError ? error : damaged(fileName);
  }
  const paths = [...files.keys()];
  // The folder that was zipped may itself have a name such as `test`, so only hidden clutter is left out here.
  const top = commonFolder(
    paths.filter((path) => path === ENTRY_NOTE || !/(^|\/)(\.[^./]|__MACOSX\/)/.test(path)),
  );
  return new Map(
    [...files].flatMap(([path, file]) => (path.startsWith(top) ? [[path.slice(top.length), file]] : [])),
  );
}
