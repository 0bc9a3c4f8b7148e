import type { State as AnyState, Outcome, Seat } from 'joute/strategy';

export type { Outcome, Seat };

export interface Board {
  /** The four rows, from the top. An empty cell is 0. */
  grid(): number[][];
  /** The sum of all the tiles that merges have made. */
  score(): number;
}

/** A move is `up`, `down`, `left` or `right`. It is legal only if a tile would move. */
export type State = AnyState<Board>;
