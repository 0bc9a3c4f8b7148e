import type { Outcome as AnyOutcome, State as AnyState } from 'joute/strategy';

export type Seat = 0 | 1;
export type Outcome = AnyOutcome<Seat>;

/** Pawn, knight, bishop, rook, queen, king. */
export type PieceType = 'p' | 'n' | 'b' | 'r' | 'q' | 'k';

export interface Piece {
  type: PieceType;
  /** 0 is White and 1 is Black. */
  owner: Seat;
  /** Such as `e4`. */
  square: string;
}

export interface Board {
  /** The position in Forsyth-Edwards Notation. */
  fen(): string;
  /** Every piece, from a8 to h1. */
  pieces(): Piece[];
  /** `null` if the square is empty, or is no square. */
  pieceAt(square: string): Piece | null;
  /** Whether the seat to move is in check. */
  isCheck(): boolean;
  /** Whether a piece of that player attacks the square. */
  isAttacked(square: string, byPlayer: number): boolean;
}

/** A move is in UCI: `e2e4`, `e1g1` to castle, `e7e8q` to promote. */
export type State = AnyState<Board, Seat>;
