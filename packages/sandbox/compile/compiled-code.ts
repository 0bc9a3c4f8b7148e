/** A strategy that has been compiled to JavaScript. */
export interface CompiledCode {
  /** An ES module. */
  readonly code: string;
  /** A source map, back to the team's own lines. */
  readonly map: string;
  /** The exports that may hold `decidePlay`. The first that is a function plays. */
  readonly entries: readonly string[];
  readonly importsSearch: boolean;
  /** Problems to tell the team about, which do not stop the file from playing. */
  readonly warnings: readonly string[];
}

export const TOO_COMPLEX =
  'This file is too hard to compile. Look for brackets or expressions nested thousands deep, or one enormous expression.';
