/** A strategy as JavaScript. */
export interface Translation {
  /** An ES module. */
  readonly code: string;
  /** A source map, back to the team's own lines. */
  readonly map: string;
  /** The exports that may hold `decidePlay`. The first that is a function plays. */
  readonly entries: readonly string[];
  readonly importsSearch: boolean;
  /** What its team should know, though the file can play. */
  readonly warnings: readonly string[];
}

export const TOO_COMPLEX =
  'This file is too hard to compile. Look for brackets or expressions nested thousands deep, or one enormous expression.';
