import type { Project } from '../project/project.ts';
import type { Source } from '../project/source.ts';
import type { Interpreter } from '../protocol.ts';

/** All that the judge needs of a language. */
export interface StrategyLanguage {
  /** Matches the names of its source files. */
  readonly sourceName: RegExp;
  /** Whether a file seems to define the function that plays. It chooses a zip's entry. */
  definesEntry(text: string): boolean;
  /** The files that a source may need. Each is a list of paths, of which the first that exists is meant. */
  importsOf(source: Source, entry: string): string[][];
  /** Throws an InputError that tells the author what to mend. It never runs the code. */
  compile(project: Project): Promise<CompiledCode>;
  /** A source's tokens, without its names, layout, comments and logs. Two files are compared by these. */
  wordsOf(text: string): Promise<string[]>;
  /** A language that is not compiled to JavaScript brings its own. */
  findInterpreter?(): Promise<Interpreter>;
}

export interface CompiledCode {
  /** An ES module, or whatever the language's interpreter loads. */
  readonly code: string;
  /** A source map, back to the team's own files and lines. It is empty if the code is not JavaScript. */
  readonly map: string;
  /** The exports that may hold `decidePlay`. The first that is a function plays. */
  readonly entries: readonly string[];
  readonly importsSearch: boolean;
  /** Problems to tell the team about, which do not stop the file from playing. */
  readonly warnings: readonly string[];
}
