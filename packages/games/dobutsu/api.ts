import type { Outcome as AnyOutcome, State as AnyState } from 'joute/strategy';

export type Seat = 0 | 1;
export type Outcome = AnyOutcome<Seat>;

export type Animal = 'lion' | 'giraffe' | 'elephant' | 'chick' | 'hen';

export interface Piece {
  animal: Animal;
  owner: Seat;
  /** A file from 3 (left) to 1, then a rank from a (player 1's home) to d, such as `2c`. */
  square: string;
}

/** How many of each captured animal a player may drop. */
export interface Hand {
  chick: number;
  elephant: number;
  giraffe: number;
}

export interface Board {
  /** Every piece on the board. */
  pieces(): Piece[];
  /** `null` if the square is empty, or is no square. */
  pieceAt(square: string): Piece | null;
  /** Either player's hand: nothing is hidden. */
  hand(player: number): Hand;
  /** Whether a piece of that player could capture on the square. */
  isAttacked(square: string, byPlayer: number): boolean;
  /** The position as text, such as `gle/1c1/1C1/ELG[] w`. A good key for a table of positions. */
  fen(): string;
}

/** A move is `2c2b`, with `+` when a chick promotes (`2b2a+`), or a drop such as `C*2b`. */
export type State = AnyState<Board, Seat>;
