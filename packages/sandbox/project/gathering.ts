// Takes a project's files from a folder, within its bounds.

import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { type LanguageId, languageOf } from '#core/languages.ts';
import {
  type Bounds,
  isPathWithin,
  requirePath,
  tooHardToOpen,
  tooLarge,
  tooLargeInAll,
  tooManyFiles,
  tooManyImports,
} from './bounds.ts';
import { type Folder, leavesFolder } from './folder.ts';
import { listed } from './names.ts';
import type { Project } from './project.ts';
import type { Source } from './source.ts';

/** Each path that is tried repeats its folder. This bounds the work for a project that is not held to the stated limits. */
const CHARACTERS_TRIED = 50_000_000;
const LARGEST_PEEK = 2 ** 20;

export class Gathering {
  readonly entry: string;
  readonly language: LanguageId;
  readonly folder: Folder;
  readonly files: Map<string, Uint8Array>;
  /** The files that were offered, and did not fit or could not be read. */
  readonly leftOut = new Set<string>();
  readonly #sourceName: RegExp;
  readonly #bounds: Bounds;
  readonly #missing = new Set<string>();
  readonly #count = { bytes: 0, imports: 0, tried: 0 };

  constructor({ fileName: entry, bytes }: StrategyFile, sourceName: RegExp, folder: Folder, bounds: Bounds) {
    if (bytes.length > bounds.bytes) throw tooLarge(entry, bounds);
    requirePath(entry, bounds);
    this.entry = entry;
    this.language = languageOf(entry);
    this.folder = folder;
    this.files = new Map([[entry, bytes]]);
    this.#sourceName = sourceName;
    this.#bounds = bounds;
    this.#count.bytes = bytes.length;
  }

  get project(): Project {
    return { language: this.language, entry: this.entry, files: this.files };
  }

  /** The sources after the first `skipped` files. It also gives those that are taken while it runs. */
  *sources(skipped = 0): Generator<Source> {
    let index = 0;
    for (const [fileName, bytes] of this.files)
      if (index++ >= skipped && (fileName === this.entry || this.#sourceName.test(fileName)))
        yield { fileName, text: legacyHookDecode(bytes) };
  }

  /** Takes the first of these paths that exists. Throws an InputError if it does not fit, or cannot be read. */
  async need(candidates: readonly string[]): Promise<void> {
    if (++this.#count.imports > this.#bounds.imports) throw tooManyImports(this.entry);
    for (const path of candidates) if (await this.#take(path)) return;
  }

  /** Takes a file if it can. */
  async offer(path: string): Promise<void> {
    if (this.leftOut.has(path)) return;
    try {
      await this.#take(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.leftOut.add(path);
    }
  }

  /** Reads a file without taking it. It gives `null` for one that is missing, too large or cannot be read. */
  async peek(path: string): Promise<Uint8Array | null> {
    const file = await this.folder.find(path);
    if (file === null || file.size > LARGEST_PEEK) return null;
    return file.read().catch((error) => (error instanceof InputError ? null : Promise.reject(error)));
  }

  warnings(): string[] {
    if (this.leftOut.size === 0) return [];
    return [
      `These files were left out, because they cannot be read, or the strategy would be too large with them: ${listed(this.leftOut)}.`,
    ];
  }

  /** Whether a walk of the folder may go there. */
  reaches(path: string): boolean {
    this.#spend(path.length);
    return isPathWithin(path, this.#bounds) && !leavesFolder(path);
  }

  #spend(characters: number): void {
    this.#count.tried += characters;
    if (this.#count.tried > CHARACTERS_TRIED) throw tooHardToOpen(this.entry);
  }

  async #take(path: string): Promise<boolean> {
    this.#spend(path.length);
    if (this.files.has(path)) return true;
    if (this.#missing.has(path) || leavesFolder(path)) return false;
    const file = await this.folder.find(path);
    if (file === null) return !this.#missing.add(path);
    if (this.files.has(file.path)) return true;
    if (this.#count.bytes + file.size > this.#bounds.bytes) throw tooLargeInAll(this.entry, this.#bounds);
    if (this.files.size >= this.#bounds.files) throw tooManyFiles(this.entry);
    requirePath(file.path, this.#bounds);
    this.files.set(file.path, await file.read());
    this.#count.bytes += file.size;
    return true;
  }
}
