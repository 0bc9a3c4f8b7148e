// The only file that drives chess.js for the rules.
import { Chess, type Square } from 'chess.js';
import { lettersOf, SQUARES, seatToMove } from './fen.ts';

/** Squares are in 0x88 form: sixteen to a rank, from a8. */
export interface EngineMove {
  readonly from: number;
  readonly to: number;
  readonly promotion?: string;
}

/**
 * The public `moves()` and `move()` of chess.js work out SAN and two FENs for every move, which
 * would leave a strategy a few hundred positions a decision. These are the private methods beneath
 * them. The version is pinned, and a test compares both ways.
 */
interface Internals {
  _moves(): EngineMove[];
  _makeMove(move: EngineMove): void;
}

const chess = new Chess();
const internals = chess as unknown as Internals;
const COLOURS = ['w', 'b'] as const;
let loaded = '';

function load(fen: string): Chess {
  if (loaded !== fen) {
    // This is cleared first, so that it is not left stale if a strategy's stack overflows during the load.
    loaded = '';
    chess.load(fen, { skipValidation: true });
    loaded = fen;
  }
  return chess;
}

export interface Analysis {
  /** The legal moves, keyed by their UCI notation, such as `e2e4`. */
  readonly moves: ReadonlyMap<string, EngineMove>;
  readonly isCheck: boolean;
  readonly lacksMaterial: boolean;
}

export function analyse(fen: string): Analysis {
  load(fen);
  loaded = '';
  const name = (square: number): string => SQUARES[8 * (square >> 4) + (square & 7)];
  const moves = new Map(
    internals._moves().map((move) => [name(move.from) + name(move.to) + (move.promotion ?? ''), move]),
  );
  loaded = fen;
  return { moves, isCheck: chess.isCheck(), lacksMaterial: chess.isInsufficientMaterial() };
}

export function fenAfter(fen: string, move: EngineMove): string {
  load(fen);
  loaded = '';
  internals._makeMove(move);
  return chess.fen();
}

export function isAttacked(fen: string, square: string, bySeat: number): boolean {
  return SQUARES.includes(square) && load(fen).isAttacked(square as Square, COLOURS[bySeat]);
}

/** Each castling right needs its king and its rook at home. */
const CASTLING = { K: 'Ke1 Rh1', Q: 'Ke1 Ra1', k: 'ke8 rh8', q: 'ke8 ra8' };

/** Normalizes and checks a FEN. chess.js checks only its syntax, and would accept an impossible position. */
export function checkFen(text: string): string {
  const given = text.trim();
  const game = new Chess(given);
  const [, , rights = '-', passed = '-'] = given.split(/\s+/);
  const letters = lettersOf(game.fen());
  const seat = seatToMove(game.fen());
  const stands = (piece: string): boolean => letters[SQUARES.indexOf(piece.slice(1))] === piece[0];

  for (const [right, pieces] of Object.entries(CASTLING)) {
    if (rights.includes(right) && !pieces.split(' ').every(stands)) {
      throw new Error(`the castling right ${right} needs its king and rook at home. Write - for no castling`);
    }
  }
  if (passed !== '-' && !(stands(`.${passed}`) && stands(seat === 0 ? `p${passed[0]}5` : `P${passed[0]}4`))) {
    throw new Error(`no pawn has just passed ${passed}`);
  }
  const idleKing = SQUARES[letters.indexOf(seat === 0 ? 'k' : 'K')];
  if (game.isAttacked(idleKing as Square, COLOURS[seat]))
    throw new Error('the side that is not to move is in check');
  return game.fen();
}
