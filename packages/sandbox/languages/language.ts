import type { Gathering } from '../project/gathering.ts';
import type { Project } from '../project/project.ts';
import type { Source } from '../project/source.ts';

/** All that the judge needs of a language. */
export interface StrategyLanguage {
  /** Matches the names of its source files. */
  readonly sourceName: RegExp;
  /** Whether a file seems to define the function that plays. It chooses a zip's entry. */
  definesEntry(text: string): boolean;
  /** Takes from a folder the files that the sources name. */
  takeNamed(gathering: Gathering): Promise<void>;
  /** Whether a source may reach files as it runs. A language without it reaches only those that were compiled in. */
  opensFiles?(text: string): boolean;
  /** Throws an InputError that tells the author what to mend. It never runs the code. Call it by `compileProject`. */
  compile(project: Project): Promise<CompiledCode>;
  /** A source's tokens, without its names, layout, comments and logs. Two files are compared by these. */
  wordsOf(text: string): Promise<string[]>;
  /** New paths that say nothing of the authors, under which the project plays as before. */
  rename(project: Project, naming: Naming): Renaming | Promise<Renaming>;
}

export interface Naming {
  /** The entry's new name, such as `IATeam07`. */
  readonly entryStem: string;
  /** Names of files and folders, without `.py`, that must go even if the project then plays differently. */
  readonly personal: readonly string[];
}

export interface Renaming {
  /** From each file's path to its new one. */
  readonly paths: ReadonlyMap<string, string>;
  /** A file's text, with the new paths in its imports. */
  rewrite(source: Source): string;
}

export interface CompiledCode {
  /** An ES module, or whatever the language's interpreter loads. */
  readonly code: string;
  /** A source map, back to the team's own files and lines. It is empty if the code is not JavaScript. */
  readonly map: string;
  /** The maps of the scripts that the code compiles as it runs. A stack calls the one with the key 3 `strategy.js#3`. */
  readonly scriptMaps?: Readonly<Record<number, ScriptMap>>;
  /** The exports that may hold `decidePlay`. The first that is a function plays. */
  readonly entries: readonly string[];
  readonly importsSearch: boolean;
  /** The project's files that went into it, where the compiler can tell. */
  readonly usedFiles?: readonly string[];
  /** The files that it reads as it runs, by path. provided.ts says how JavaScript asks for one. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** Problems to tell the team about, which do not stop the file from playing. */
  readonly warnings: readonly string[];
}

export interface ScriptMap {
  readonly map: string;
  /** The script is the team's own text, so the map has only its lines. */
  readonly keepsColumns: boolean;
}
