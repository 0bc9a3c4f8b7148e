import type { State as AnyState } from 'joute/strategy';

/** A row and a column, from 0 at the top left. */
export type Cell = [row: number, column: number];

export interface Board {
  /** Where player 0 is. */
  eater(): Cell;
  /** Where player 1's two ghosts are: A, then B. */
  ghosts(): Cell[];
  /** The pellets that are left. */
  pellets(): Cell[];
  /** The open cells one step from this one. */
  neighbours(cell: Cell): Cell[];
}

/** The eater plays `N`, `S`, `W` or `E`. The other seat moves one ghost, as in `AN` or `BW`. */
export type State = AnyState<Board>;
