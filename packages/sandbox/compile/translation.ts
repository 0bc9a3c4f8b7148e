/** A strategy as JavaScript. */
export interface Translation {
  /** An ES module. */
  readonly code: string;
  /** A source map, back to the team's own lines. */
  readonly map: string;
  /** The name under which the module exports `decidePlay`. */
  readonly entry: string;
  readonly importsSearch: boolean;
}

export const TOO_COMPLEX =
  'This file is too hard to compile. Look for brackets or expressions nested thousands deep, or one enormous expression.';
