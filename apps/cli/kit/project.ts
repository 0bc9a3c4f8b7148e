// Reads a strategy from the disk, with the files that it imports.
import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isZipName } from '#core/languages.ts';
import { followImports } from '#sandbox/project/imports.ts';
import type { Project } from '#sandbox/project/project.ts';
import { openProject } from '#sandbox/project/upload.ts';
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

/** A project's folder is the working folder that `joute init` made, or else the one that holds its entry. */
function folderOf(path: string): string {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, GAME_FILE))) return folder;
  return dirname(path);
}

export async function readProject(
  given: string,
  { folder = folderOf(resolve(given)), rivals }: Fence = {},
): Promise<ProjectOnDisk> {
  const file = await readStrategyFile(given);
  const paths = [resolve(given)];
  if (isZipName(given)) return { ...(await openProject(file)), folder, paths };

  const realFolder = await realpath(folder);
  async function read(inside: string): Promise<Uint8Array | null> {
    // A link may point anywhere, so what counts is where the file really is.
    const real = await realpath(join(folder, inside)).catch(() => null);
    if (real === null || rivals?.has(real) || !(await stat(real)).isFile()) return null;
    const way = relative(realFolder, real);
    if (isAbsolute(way) || way.split(sep)[0] === '..') return null;
    paths.push(real);
    return (await readStrategyFile(real)).bytes;
  }
  const entry = [...relative(folder, dirname(paths[0])).split(sep), basename(given)]
    .filter(Boolean)
    .join('/');
  return { ...(await followImports(entry, file.bytes, read)), folder, paths };
}
