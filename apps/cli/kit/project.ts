// Reads a strategy from the disk: a zip, a folder, or a file with those that belong to it.

import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Published } from '#core/game/loaded-game.ts';
import { isZipName, languageOf } from '#core/languages.ts';
import { readPublished } from '#games/starter.ts';
import { type Bounds, STATED, tooManyEntries } from '#sandbox/project/bounds.ts';
import { isClutter } from '#sandbox/project/clutter.ts';
import { chooseEntry } from '#sandbox/project/entry.ts';
import type { Folder } from '#sandbox/project/folder.ts';
import { gatherLoose } from '#sandbox/project/loose.ts';
import { refuseOtherArchive } from '#sandbox/project/other-archives.ts';
import type { Project } from '#sandbox/project/project.ts';
import { isSource } from '#sandbox/project/reading.ts';
import { openProject, outerFolder } from '#sandbox/project/upload.ts';
import { folderOnDisk } from './disk.ts';
import { GAME_FILE, readStrategyFile } from './files.ts';

export interface ProjectOnDisk extends Project {
  /** Its paths begin here. */
  readonly folder: string;
  /** The files that were read, to watch for changes. */
  readonly paths: readonly string[];
}

export interface Fence {
  readonly folder?: string;
  /** Files that it may not import, by their real paths. */
  readonly rivals?: ReadonlySet<string>;
}

interface Reading extends Fence {
  readonly bounds?: Bounds;
  readonly published?: Published;
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** A project's folder is the working folder that `joute init` made, or else the one that holds its entry or its `src`. */
function folderOf(path: string): string {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, GAME_FILE))) return folder;
  const above = dirname(dirname(path));
  const isInSrc = basename(dirname(path)) === 'src' && existsSync(join(above, 'tsconfig.json'));
  return isInSrc ? above : dirname(path);
}

export async function readProject(
  given: string,
  { folder: fenced, rivals, bounds = STATED, published: known }: Reading = {},
): Promise<ProjectOnDisk> {
  const published = known ?? (await readPublished([]));
  const path = resolve(given);
  const isWhole = isFolder(path);
  const top = isWhole ? path : (fenced ?? folderOf(path));
  const file = isWhole ? null : await readStrategyFile(given);
  if (file !== null) refuseOtherArchive(file);
  if (file !== null && isZipName(given))
    return { ...(await openProject(file, bounds, published)), folder: top, paths: [path] };

  const folder = await folderOnDisk(top, rivals);
  const bytesOf = async (inside: string): Promise<Uint8Array> =>
    (await readStrategyFile(join(top, inside))).bytes;
  const sources = isWhole ? await sourcesIn(folder, basename(path)) : undefined;
  const { entry, warnings } = sources
    ? await chooseEntry(basename(path), sources, bytesOf, published)
    : { entry: relative(top, path).split(sep).join('/'), warnings: [] };
  const isWorkingFolder = fenced === undefined && existsSync(join(top, GAME_FILE)) && top !== homedir();
  const project = await gatherLoose(entry, file?.bytes ?? (await bytesOf(entry)), folder, {
    bounds,
    published,
    isOwnFolder: isWhole || isWorkingFolder,
  });
  // A zip loses the folders that hold all of it, and Python can see its paths.
  const outer = languageOf(entry) === 'python' ? outerFolder(project) : '';
  return {
    language: project.language,
    entry: entry.slice(outer.length),
    files: new Map(Array.from(project.files, ([inside, bytes]) => [inside.slice(outer.length), bytes])),
    warnings: [...warnings, ...(project.warnings ?? [])],
    passedOver: sources?.filter((inside) => !project.files.has(inside)),
    folder: join(top, outer),
    paths: Array.from(project.files.keys(), (inside) => join(top, inside)),
  };
}

async function sourcesIn(folder: Folder, name: string): Promise<string[]> {
  const paths = [''];
  for (const path of paths) {
    if (path !== '' && !path.endsWith('/')) continue;
    for (const inside of await folder.list(path)) if (!isClutter(inside)) paths.push(inside);
    if (paths.length > STATED.zipEntries) throw tooManyEntries(name);
  }
  const sources: string[] = [];
  for (const path of paths.filter(isSource)) if ((await folder.find(path)) !== null) sources.push(path);
  return sources;
}
