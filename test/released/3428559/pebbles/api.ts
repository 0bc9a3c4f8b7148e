// What strategies see. Teams get this very file, so document it, and import only Joute's modules.
import type { State as AnyState } from 'joute/strategy';

export interface Board {
  /** How many sticks are left on the table. */
  sticks(): number;
}

/** A move is how many sticks to take: `'1'`, `'2'` or `'3'`. */
export type State = AnyState<Board>;
