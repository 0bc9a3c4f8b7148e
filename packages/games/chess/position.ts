import type { Seat } from 'joute/game';
import type { Piece, PieceType } from './api.ts';

/** The moves that could still be part of a repetition, newest first. */
export interface Quiet {
  readonly move: number;
  readonly before: Quiet | null;
}

/** A square is a number from 0, which is a8, to 63, which is h1. */
export interface Position {
  /** Each is EMPTY, or a kind of piece plus BLACK if it is Black's. */
  readonly squares: readonly number[];
  /** Half-moves since move 1 of the FEN. It is even when White is to move. */
  readonly ply: number;
  /** One bit for each of CASTLINGS that is still allowed. */
  readonly rights: number;
  /** The square that a pawn has just passed, if it can really be captured there. Otherwise it is NOWHERE. */
  readonly passed: number;
  /** Half-moves since the last capture or pawn move. */
  readonly quietTurns: number;
  readonly quiet: Quiet | null;
}

export const EMPTY = 0;
export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;
export const BLACK = 8;
export const NOWHERE = -1;

/** By a piece's number. */
export const LETTERS = '.PNBRQK..pnbrqk';
export const SQUARES = [...'87654321'].flatMap((rank) => [...'abcdefgh'].map((file) => file + rank));

/** Where each castling's king and rook stand, in the order of a FEN's letters. */
export const CASTLINGS = [
  { letter: 'K', king: 60, rook: 63 },
  { letter: 'Q', king: 60, rook: 56 },
  { letter: 'k', king: 4, rook: 7 },
  { letter: 'q', king: 4, rook: 0 },
];

export const seatToMove = ({ ply }: Position): Seat => ply & 1;
export const kindOf = (piece: number): number => piece & 7;

/** A move is a number too. `promotion` is the kind that a pawn becomes, or EMPTY. */
export const moveOf = (from: number, to: number, promotion = EMPTY): number =>
  from | (to << 6) | (promotion << 12);
export const fromOf = (move: number): number => move & 63;
export const toOf = (move: number): number => (move >> 6) & 63;
export const promotionOf = (move: number): number => move >> 12;

export function pieceOn(squares: readonly number[], square: number): Piece | null {
  const piece = squares[square] ?? EMPTY;
  if (piece === EMPTY) return null;
  return { type: LETTERS[piece | BLACK] as PieceType, owner: piece < BLACK ? 0 : 1, square: SQUARES[square] };
}

export function piecesOf({ squares }: Position): Piece[] {
  const pieces: Piece[] = [];
  for (let square = 0; square < 64; square++)
    if (squares[square] !== EMPTY) pieces.push(pieceOn(squares, square) as Piece);
  return pieces;
}
