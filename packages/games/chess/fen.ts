import type { Seat } from 'joute/game';
import type { Piece, PieceType } from './api.ts';

export const SQUARES = [...'87654321'].flatMap((rank) => [...'abcdefgh'].map((file) => file + rank));

/** The 64 squares from a8 to h1, each a piece's letter or a dot. */
export function lettersOf(fen: string): string {
  return fen
    .slice(0, fen.indexOf(' '))
    .replace(/\d|\//g, (gap) => (gap === '/' ? '' : '.'.repeat(Number(gap))));
}

export function piecesOf(fen: string): Piece[] {
  const pieces: Piece[] = [];
  const letters = lettersOf(fen);
  for (let index = 0; index < letters.length; index++) {
    const letter = letters[index];
    if (letter !== '.')
      pieces.push({
        type: letter.toLowerCase() as PieceType,
        owner: letter < 'a' ? 0 : 1,
        square: SQUARES[index],
      });
  }
  return pieces;
}

export function seatToMove(fen: string): Seat {
  return fen[fen.indexOf(' ') + 1] === 'w' ? 0 : 1;
}

/** Half-moves since the last capture or pawn move. */
export function quietTurns(fen: string): number {
  return Number(fen.split(' ')[4]);
}

/** What must be the same for a position to count as repeated: all but the two counters. */
export function repetitionKey(fen: string): string {
  return fen.split(' ', 4).join(' ');
}
