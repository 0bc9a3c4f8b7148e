// What the compiler knows of each file.
import type { AnyNode, Program } from 'acorn';
import type { Load, Survey } from './survey.ts';
import type { Transpiled } from './transpile.ts';

export interface Inspected extends Transpiled, Survey {
  readonly program: Program;
  /** A script is a CommonJS file, whether it exports anything or not. Any other is an ES module. */
  readonly isScript: boolean;
  /** A script that tsc would begin with "use strict". */
  readonly isMadeStrict: boolean;
  /** An ES module that tsc would turn into CommonJS. */
  readonly becomesCommonJs: boolean;
  /** An ES module whose default import of a script is all its exports, as in Node, and not their `default`. */
  readonly importsAsNode: boolean;
  /** Which of COMMONJS_NAMES it is given. */
  readonly given: readonly string[];
}

export interface Module extends Inspected {
  /** Its place in the graph, by which the compiled code knows it. */
  readonly id: number;
  /** It is JSON or bytes, and `require` gives its default export. */
  readonly isData: boolean;
  /** It is `joute/search`, which the judge links to the compiled code. */
  readonly isExternal: boolean;
  /** It is only the const enums of a file, and runs none of its code. */
  readonly isInlined?: true;
  readonly declarations: Declaration[];
  /** What each call of `require()` or `import()` gives, or the message that it throws. */
  readonly links: Map<Load, Module | string>;
}

/** An `import`, or an `export` with `from`. */
export interface Declaration {
  readonly node: AnyNode;
  readonly specifier: string;
  bindings: readonly Binding[];
  /** There is none if it brings only types. */
  target?: Module;
}

export interface Binding {
  readonly node: AnyNode;
  /** Its name in the other file, or `*`. */
  readonly imported: string;
  /** Its name here, if it has one. */
  readonly local?: string;
  /** The names under which this file exports it, each with the syntax that does. `export *` has the name `*`. */
  readonly exported: readonly { name: string; node: AnyNode }[];
  /** The code does more with it than export it. */
  readonly isRead: boolean;
}
