import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import { languageOf } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import type { Project } from './project.ts';

/** Gives the project's file at that path, or `null` if it has none. The path never leaves the project's folder. */
export type ReadFile = (path: string) => Promise<Uint8Array | null>;

export function tooLarge(name: string): InputError {
  return new InputError(`${name} is too large: a strategy is at most ${LIMITS.fileBytes / 2 ** 20} MB.`);
}

export function tooLargeInAll(name: string): InputError {
  return new InputError(
    `${name} is too large: all the files of a strategy together are at most ${LIMITS.fileBytes / 2 ** 20} MB.`,
  );
}

/** Gathers an entry and the files that it needs. An import that is not found is left for the compiler to explain. */
export async function followImports(entry: string, bytes: Uint8Array, read: ReadFile): Promise<Project> {
  if (bytes.length > LIMITS.fileBytes) throw tooLarge(entry);
  const language = languageOf(entry);
  const { importsOf, sourceName } = STRATEGY_LANGUAGES[language];
  const files = new Map([[entry, bytes]]);
  const missing = new Set<string>();
  let size = bytes.length;

  async function has(path: string): Promise<boolean> {
    if (files.has(path)) return true;
    if (missing.has(path) || /^(\/|\.\.(\/|$))|[\\:\0]/.test(path)) return false;
    const found = await read(path);
    if (found === null) return !missing.add(path);
    size += found.length;
    if (size > LIMITS.fileBytes) throw tooLargeInAll(entry);
    files.set(path, found);
    return true;
  }

  // The loop also visits the files that are added while it runs.
  for (const [fileName, content] of files) {
    if (fileName !== entry && !sourceName.test(fileName)) continue;
    for (const candidates of importsOf({ fileName, text: legacyHookDecode(content) }, entry))
      for (const path of candidates) if (await has(path)) break;
  }
  return { language, entry, files };
}

/** The folders that all these paths begin with, such as `bot/src/`. */
export function commonFolder(paths: readonly string[]): string {
  let folder = paths[0]?.slice(0, paths[0].lastIndexOf('/') + 1) ?? '';
  for (const path of paths) while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}
