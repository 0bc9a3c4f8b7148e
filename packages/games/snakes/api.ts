import type { State as AnyState, Outcome, Seat } from 'joute/strategy';

export type { Outcome, Seat };

/** `[0, 0]` is the bottom left corner. `x` grows to the right, and `y` grows upward. */
export type Cell = [x: number, y: number];

export interface Snake {
  /** It begins at the head. A snake that has just eaten has its last cell twice. */
  body: Cell[];
  /** It falls by 1 each turn, and food puts it back to 100. At 0, the snake starves. */
  health: number;
}

export interface Board {
  /** The board has this many cells on each side: 11 in the standard game. */
  readonly size: number;
  food(): Cell[];
  /** `null` once that snake is out. */
  snake(player: number): Snake | null;
}

/** A move is `up`, `down`, `left` or `right`. All four are always legal, even those that are fatal. */
export type State = AnyState<Board>;
