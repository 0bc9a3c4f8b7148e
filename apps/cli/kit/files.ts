import { createReadStream, existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { inputError, t } from '../language.ts';
import { print } from '../output.ts';

/** `init` writes it, so that commands run in that folder need no `--game`. */
export const GAME_FILE = 'joute/game.txt';

function causeOf(error: unknown): string {
  const causes: Record<string, string> = {
    ENOENT: t('there is no such file'),
    EISDIR: t('it is a folder'),
    ENOTDIR: t('a part of that path is a file, not a folder'),
    EEXIST: t('a file has that name already'),
    ENOSPC: t('the disk is full'),
    EACCES: t('you do not have the right'),
  };
  return causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

/** Turns a file system error into an InputError that a person can read. `action` is a phrase like `read a.ts`. */
export async function explainFileError<Result>(action: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw inputError('Cannot {action}: {cause}.', { action, cause: causeOf(error) });
  }
}

export async function makeFolder(path: string): Promise<void> {
  await explainFileError(t('make the folder {path}', { path }), mkdir(path, { recursive: true }));
}

/** Explains a missing file that exists with `.txt` added, which Notepad does and Windows then hides. */
export function refuseHiddenSuffix(path: string): void {
  if (existsSync(path) || !existsSync(`${path}.txt`)) return;
  throw inputError('There is no {name}, but there is {name}.txt. Rename it.', { name: basename(path) });
}

/** Reads at most one byte more than the limit, which is enough to tell that the file is too large. */
async function readUpTo(path: string, limit: number): Promise<Buffer> {
  refuseHiddenSuffix(path);
  return explainFileError(t('read {path}', { path }), buffer(createReadStream(path, { end: limit })));
}

export async function readStrategyFile(path: string): Promise<StrategyFile> {
  return { fileName: basename(path), bytes: await readUpTo(path, LIMITS.uploadMb * 2 ** 20) };
}

export async function readText(path: string, limit: number): Promise<string> {
  const bytes = await readUpTo(path, limit);
  if (bytes.length > limit)
    throw inputError('{file} is too large: the limit is {size} MB.', { file: path, size: limit / 2 ** 20 });
  return legacyHookDecode(bytes);
}

export function writeText(path: string, text: string): Promise<void> {
  return explainFileError(t('write {path}', { path }), writeFile(path, text));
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
    if (isNew) await explainFileError(t('write {path}', { path }), writeFile(path, content, { flag: 'wx' }));
    print(isNew ? t('wrote {path}', { path }) : t('kept  {path}', { path }));
  }
}
