// Makes a project of a strategy that lies among other things, on a disk or in a hand-in. Those may be private, or a rival's.

import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Published } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import type { Bounds } from './bounds.ts';
import { isClutter, isDocument } from './clutter.ts';
import { type Folder, foldersOf } from './folder.ts';
import type { Gathering } from './gathering.ts';
import { gatherNamed, opensFiles } from './named.ts';
import { listed } from './names.ts';
import type { Project } from './project.ts';
import { isPublished } from './published.ts';
import { definesEntry, isSource } from './reading.ts';

/** Python has no use for JavaScript, nor for what `joute init` writes. */
const NOT_PYTHONS =
  /\.[cm]?[jt]s$|(^|\/)(joute\/|players\.txt$|(tsconfig|pyrightconfig|package(-lock)?)\.json$)/i;
const MATCH_RECORD = /^\s*\{(?=[\s\S]*"players":)(?=[\s\S]*"seed":)(?=[\s\S]*"settings":)/;
const SECRET_LINK = /\/sign-in#|JOUTE_TOKEN/;
const GLANCE_BYTES = 4096;

export interface Surroundings {
  readonly bounds: Bounds;
  readonly published: Published;
  /** The folder was made for this strategy. */
  readonly isOwnFolder: boolean;
}

/** It takes what the sources name. Where they can reach files that they do not name, it takes those too, or else warns. */
export async function gatherLoose(
  entry: string,
  bytes: Uint8Array,
  folder: Folder,
  { bounds, published, isOwnFolder }: Surroundings,
): Promise<Project> {
  const gathering = await gatherNamed(entry, bytes, folder, bounds);
  const unnamed: string[] = [];
  if (opensFiles(gathering))
    for await (const path of otherFiles(gathering, published, isOwnFolder))
      await (isOwnFolder ? gathering.offer(path) : unnamed.push(path));
  const warning = `${entry} may open other files, and only those that it names were taken from its folder. These were left out: ${listed(unnamed)}. If it needs one, keep the strategy in a folder of its own, and give that folder instead of the file.`;
  return {
    ...gathering.project,
    warnings: [...gathering.warnings(), ...(unnamed.length > 0 ? [warning] : [])],
  };
}

/** What else the strategy could use. Unless `isDeep`, a folder that holds no file of the project stands for all that is in it. */
async function* otherFiles(
  gathering: Gathering,
  published: Published,
  isDeep: boolean,
): AsyncGenerator<string> {
  const around = new Set([...gathering.files.keys()].flatMap(foldersOf));
  const folders = [''];
  let room: number = LIMITS.zipEntries;
  for (const folder of folders) {
    const found: string[] = [];
    let isRivals = false;
    for (const path of await gathering.folder.list(folder)) {
      if (--room < 0) return void gathering.leftOut.add(folder || './');
      if (gathering.files.has(path) || !gathering.reaches(path) || isClutter(path) || isDocument(path))
        continue;
      if (path.endsWith('/')) {
        if (!/(^|\/)joute\/$/.test(path)) found.push(path);
        continue;
      }
      if (!isSource(path) && NOT_PYTHONS.test(path)) continue;
      const kind = await kindOf(path, gathering, published);
      isRivals ||= kind === 'strategy';
      if (kind === 'other' && !NOT_PYTHONS.test(path)) found.push(path);
    }
    if (isRivals && !around.has(folder)) continue;
    for (const path of found)
      if (path.endsWith('/') && (isDeep || around.has(path))) folders.push(path);
      else yield path;
  }
}

async function kindOf(
  path: string,
  gathering: Gathering,
  published: Published,
): Promise<'strategy' | 'unrelated' | 'other'> {
  const bytes = await gathering.peek(path);
  if (bytes === null) return 'other';
  if (isPublished(bytes, published)) return 'unrelated';
  if (isSource(path) && definesEntry(path, bytes)) return 'strategy';
  const start = legacyHookDecode(bytes.subarray(0, GLANCE_BYTES));
  return MATCH_RECORD.test(start) || SECRET_LINK.test(start) ? 'unrelated' : 'other';
}
