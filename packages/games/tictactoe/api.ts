import type { Outcome as AnyOutcome, State as AnyState } from 'joute/strategy';

export type Seat = 0 | 1;
export type Outcome = AnyOutcome<Seat>;

export interface Board {
  /** The nine cells, row by row: the seat that has marked each (0 is X, 1 is O), or `null`. */
  cells(): (Seat | null)[];
  /** Such as `XOX/X.O/..O`. */
  toString(): string;
}

/** A move is a cell's number as a string, `'0'` to `'8'`, row by row. */
export type State = AnyState<Board, Seat>;
