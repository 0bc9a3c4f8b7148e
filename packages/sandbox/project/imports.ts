import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { languageOf } from '#core/languages.ts';
import { STRATEGY_LANGUAGES } from '../languages/index.ts';
import {
  type Bounds,
  requirePath,
  STATED,
  tooHardToOpen,
  tooLarge,
  tooLargeInAll,
  tooManyFiles,
  tooManyImports,
} from './bounds.ts';
import type { Project } from './project.ts';

/** Gives the project's file at that path, or `null` if it has none. The path never leaves the project's folder. */
export type ReadFile = (path: string) => Promise<Uint8Array | null>;

/** Each path that is tried repeats its folder. This is twice what the stated limits allow, for a project that is not held to them. */
const CHARACTERS_TRIED = 50_000_000;

/** Gathers an entry and the files that it needs. An import that is not found is left for the compiler to explain. */
export async function followImports(
  entry: string,
  bytes: Uint8Array,
  read: ReadFile,
  bounds: Bounds = STATED,
): Promise<Project> {
  if (bytes.length > bounds.bytes) throw tooLarge(entry);
  requirePath(entry, bounds);
  const language = languageOf(entry);
  const { importsOf, sourceName } = STRATEGY_LANGUAGES[language];
  const files = new Map([[entry, bytes]]);
  const missing = new Set<string>();
  let size = bytes.length;
  const count = { imports: 0, tried: 0, named: 0 };

  async function has(path: string): Promise<boolean> {
    count.tried += path.length;
    if (count.tried > CHARACTERS_TRIED) throw tooHardToOpen(entry);
    if (files.has(path)) return true;
    if (missing.has(path) || /^(\/|\.\.(\/|$))|[\\:\0]/.test(path)) return false;
    const found = await read(path);
    if (found === null) return !missing.add(path);
    size += found.length;
    // Where case is ignored, one file can be imported under any number of paths.
    count.named += path.length;
    if (Math.max(size, count.named) > bounds.bytes) throw tooLargeInAll(entry);
    if (files.size >= bounds.files) throw tooManyFiles(entry);
    requirePath(path, bounds);
    files.set(path, found);
    return true;
  }

  // The loop also visits the files that are added while it runs.
  for (const [fileName, content] of files) {
    if (fileName !== entry && !sourceName.test(fileName)) continue;
    for (const candidates of importsOf({ fileName, text: legacyHookDecode(content) }, entry)) {
      if (++count.imports > bounds.imports) throw tooManyImports(entry);
      for (const path of candidates) if (await has(path)) break;
    }
  }
  return { language, entry, files };
}

/** The folders that all these paths begin with, such as `bot/src/`. */
export function commonFolder(paths: readonly string[]): string {
  const [first = ''] = paths;
  let length = first.length;
  for (const path of paths) {
    let same = 0;
    while (same < length && path[same] === first[same]) same++;
    length = same;
  }
  return first.slice(0, first.slice(0, length).lastIndexOf('/') + 1);
}
