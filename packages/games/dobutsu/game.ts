import type { Game } from 'joute/game';
import { seatOf } from '../seat.ts';
import type { Board, Piece } from './api.ts';
import { canMove, legalMoves, play } from './moves.ts';
import { ANIMALS, countInHand, EMPTY, makeFen, ownerOf, type Position, SQUARES, START } from './position.ts';
import { isAttacked } from './reach.ts';

function makeBoard(position: Position): Board {
  const { squares } = position;
  const pieceAt = (square: string): Piece | null => {
    const letter = squares[SQUARES.indexOf(square)] ?? EMPTY;
    const owner = ownerOf(letter);
    return owner === null ? null : { animal: ANIMALS[letter.toUpperCase()], owner, square };
  };
  return {
    pieceAt,
    pieces: () => SQUARES.flatMap((square) => pieceAt(square) ?? []),
    hand(player) {
      const count = (kind: string): number => countInHand(position, seatOf(player), kind);
      return { chick: count('C'), elephant: count('E'), giraffe: count('G') };
    },
    isAttacked: (square, byPlayer) => isAttacked(squares, SQUARES.indexOf(square), seatOf(byPlayer)),
    fen: () => makeFen(position),
  };
}

const dobutsu: Game<Position, Board, object> = {
  id: 'dobutsu',
  name: 'Dobutsu shogi',
  version: 1,
  // Perfect play takes 78 turns.
  maxTurns: 200,
  settings: {},
  openingTurns: 2,
  house: {},
  checkOpponent: 'random',

  rules: () => ({
    start: START,
    toMove: ({ toMove }) => toMove,
    legalMoves,
    play,
    outcome: (position) =>
      position.won ??
      (canMove(position) ? null : { winner: position.toMove === 0 ? 1 : 0, reason: 'no-move' }),
    drawn: ({ occurrence }) => (occurrence >= 3 ? 'repetition' : null),
    board: makeBoard,
  }),
};

export default dobutsu;
