// A strategy travels and is stored as one file: its only source, or a zip of its project.
import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { isZipName, LANGUAGES, languageOf } from '#core/languages.ts';
import { remember } from '#core/remember.ts';
import {
  type Bounds,
  requirePath,
  STATED,
  tooLarge,
  tooLargeInAll,
  tooManyEntries,
  tooManyFiles,
} from './bounds.ts';
import { isClutter } from './clutter.ts';
import { commonFolder, followImports } from './imports.ts';
import type { Project } from './project.ts';
import { definesEntry, isSource } from './reading.ts';
import { projectOf } from './stored-form.ts';
import { makeZip, type ZipEntry, zipEntries } from './zip.ts';

/** In a zip that Joute makes, this file names the entry, which the other names might not make plain. */
const ENTRY_NOTE = '.joute-entry';
const ENTRY_NAME = /^IA[ _-]?Team[ _-]?(\d+|XX)\.\w+$/i;
const NAMES_LISTED = 5;

/** Windows and macOS ignore case, so a project may well spell an import differently from its file. */
export const looseName = (path: string): string => path.normalize().toLowerCase();

/**
 * Throws an InputError if the file is past its bounds, or is a zip with no plain entry.
 * A server or a worker has this done by apart.ts.
 */
export async function openProject(
  { fileName, bytes }: StrategyFile,
  bounds: Bounds = STATED,
): Promise<Project> {
  if (bytes.length > bounds.bytes) throw tooLarge(fileName);
  if (!isZipName(fileName)) return projectOf({ fileName, bytes });

  const zipped = await listFiles(fileName, bytes, bounds);
  const own = [...zipped].filter(([path]) => !isClutter(path));
  for (const [, { path }] of own) requirePath(path, bounds);
  if (own.length > bounds.files) throw tooManyFiles(fileName);
  if (own.reduce((sum, [, { size }]) => sum + size, 0) > bounds.bytes) throw tooLargeInAll(fileName);

  const loosely = new Map([...zipped].map(([path, file]) => [looseName(path), file]));
  // Looking for the entry may read a file that is then imported.
  const contents = new Map<ZipEntry, Promise<Uint8Array>>();
  async function read(path: string): Promise<Uint8Array | null> {
    const file = zipped.get(path) ?? loosely.get(looseName(path));
    if (file === undefined) return null;
    if (file.size > bounds.bytes) throw tooLargeInAll(fileName);
    if (file.isEncrypted) throw new InputError(`${fileName} has a password. Make the zip again without one.`);
    return remember(contents, file, () => file.read().catch(() => Promise.reject(damaged(fileName))));
  }
  const bytesOf = async (path: string): Promise<Uint8Array> => (await read(path)) ?? new Uint8Array();
  const noted = legacyHookDecode(await bytesOf(ENTRY_NOTE));
  const sources = own.map(([path]) => path).filter(isSource);
  const entry = zipped.has(noted) ? noted : await chooseEntry(fileName, sources, bytesOf);
  return followImports(entry, await bytesOf(entry), read, bounds);
}

/** The same project always gives the same bytes. */
export async function packProject(project: Project): Promise<StrategyFile> {
  const { entry, files } = project;
  if (files.size === 1) return { fileName: posix.basename(entry), bytes: files.get(entry) as Uint8Array };
  return { fileName: `${posix.parse(entry).name}.zip`, bytes: await zipProject(project) };
}

export function zipProject({ entry, files }: Project): Promise<Uint8Array> {
  const top = commonFolder([...files.keys()]).length;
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
    throw error instanceof InputError ? error : damaged(fileName);
  }
  const paths = [...files.keys()];
  // The folder that was zipped may itself have a name such as `test`, so only hidden clutter is left out here.
  const top = commonFolder(paths.filter((path) => !/(^|\/)(\.[^./]|__MACOSX\/)/.test(path)));
  return new Map(
    [...files].flatMap(([path, file]) => (path.startsWith(top) ? [[path.slice(top.length), file]] : [])),
  );
}

async function chooseEntry(
  zipName: string,
  paths: readonly string[],
  bytesOf: (path: string) => Promise<Uint8Array>,
): Promise<string> {
  // A compiler's output often lies beside its source.
  const stems = new Set(paths.filter((path) => path.endsWith('.ts')).map((path) => posix.parse(path).name));
  const sources = paths.filter((path) => !path.endsWith('.js') || !stems.has(posix.parse(path).name));
  const candidates = sources.filter((path) => ENTRY_NAME.test(posix.basename(path)));
  if (candidates.length === 0)
    for (const path of sources) if (definesEntry(path, await bytesOf(path))) candidates.push(path);
  if (candidates.length === 1) return candidates[0];

  const { entryFunction, extension } = LANGUAGES[languageOf(candidates[0] ?? sources[0] ?? '')];
  const listed = candidates.toSorted().slice(0, NAMES_LISTED).join(', ');
  throw new InputError(
    candidates.length === 0
      ? `${zipName} has no file with a function ${entryFunction}.`
      : `${zipName} has several files that could play: ${listed}. Give one of them, and no other, a name like IATeam01${extension}.`,
  );
}
