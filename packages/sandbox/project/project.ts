import type { LanguageId } from '#core/languages.ts';

/** A strategy's files, in memory. A compiler is given this and no file system, so it can read nothing else. */
export interface Project {
  readonly language: LanguageId;
  /** The path of the file that plays. */
  readonly entry: string;
  /** The entry, and then every other file, used or not. Each is here once, under its real path below the project's folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** If its entry was chosen from a folder, the sources there that it did not take. */
  readonly passedOver?: readonly string[];
  /** What its author should know of the choice of its entry and its files. */
  readonly warnings?: readonly string[];
}
