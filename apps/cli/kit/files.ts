import { createReadStream, existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { say } from '../output.ts';

/** `init` writes it, so that commands run in that folder need no `--game`. */
export const GAME_FILE = 'joute/game.txt';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of that path is a file, not a folder',
  EEXIST: 'a file has that name already',
  ENOSPC: 'the disk is full',
  EACCES: 'you do not have the right',
};

/** Turns a file system error into an InputError that a person can read. `what` is a phrase like `read a.ts`. */
export async function explainFileError<Result>(what: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Cannot ${what}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`,
    );
  }
}

export async function makeFolder(path: string): Promise<void> {
  await explainFileError(`make the folder ${path}`, mkdir(path, { recursive: true }));
}

/** Explains a missing file that exists with `.txt` added, which Notepad does and Windows then hides. */
export function refuseHiddenSuffix(path: string): void {
  if (existsSync(path) || !existsSync(`${path}.txt`)) return;
  throw new InputError(`There is no ${basename(path)}, but there is ${basename(path)}.txt. Rename it.`);
}

/** Reads at most one byte more than the limit, which is enough to tell that the file is too large. */
async function readUpTo(path: string, limit: number): Promise<Buffer> {
  refuseHiddenSuffix(path);
  return explainFileError(`read ${path}`, buffer(createReadStream(path, { end: limit })));
}

export async function readStrategyFile(path: string): Promise<StrategyFile> {
  return { fileName: basename(path), bytes: await readUpTo(path, LIMITS.fileBytes) };
}

export async function readText(path: string, limit: number): Promise<string> {
  const bytes = await readUpTo(path, limit);
  if (bytes.length > limit) throw new InputError(`${path} is too large: the limit is ${limit / 2 ** 20} MB.`);
  return legacyHookDecode(bytes);
}

/** Writes the files that do not exist yet. An existing file may be someone's work, so it is kept. */
export async function writeNewFiles(
  folder: string,
  files: Record<string, string | Uint8Array>,
): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const isNew = !existsSync(path);
    await makeFolder(dirname(path));
    if (isNew) await explainFileError(`write ${path}`, writeFile(path, content, { flag: 'wx' }));
    say(isNew ? `wrote ${path}` : `kept  ${path}`);
  }
}
