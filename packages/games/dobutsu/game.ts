import type { Game, Seat } from 'joute/game';
import { seatOf } from '../seat.ts';
import type { Board, Piece } from './api.ts';
import { canMove, legalMoves, play } from './moves.ts';
import {
  ANIMALS,
  countInHand,
  DROPPABLE,
  EMPTY,
  isOwn,
  kindOf,
  makeFen,
  type Position,
  pieceOn,
  positionOf,
  SECOND,
  SQUARES,
} from './position.ts';
import { isAttacked } from './reach.ts';

function pieceAt(position: Position, square: number): Piece | null {
  const piece = square < 0 ? EMPTY : pieceOn(position, square);
  return piece === EMPTY
    ? null
    : { animal: ANIMALS[kindOf(piece)], owner: piece < SECOND ? 0 : 1, square: SQUARES[square] };
}

function makeBoard(position: Position): Board {
  return {
    pieceAt: (square) => pieceAt(position, SQUARES.indexOf(square)),
    pieces: () => SQUARES.map((_, square) => pieceAt(position, square)).filter((piece) => piece !== null),
    hand(player) {
      const [chick, elephant, giraffe] = DROPPABLE.map((kind) => countInHand(position, seatOf(player), kind));
      return { chick, elephant, giraffe };
    },
    isAttacked: (square, byPlayer) => isAttacked(position, SQUARES.indexOf(square), seatOf(byPlayer)),
    fen: () => makeFen(position),
  };
}

/** By the kind of piece. A capture counts twice, so winning an elephant or a giraffe is a lead of 1. */
const WORTHS = [0, 0.2, 0.5, 0.5, 0, 0.5];

function advantage(position: Position, seat: Seat): number {
  let lead = 0;
  for (let square = 0; square < SQUARES.length; square++) {
    const piece = pieceOn(position, square);
    lead += (isOwn(piece, seat) ? 1 : -1) * WORTHS[kindOf(piece)];
  }
  for (const kind of DROPPABLE)
    lead += WORTHS[kind] * (countInHand(position, seat, kind) - countInHand(position, 1 - seat, kind));
  return lead;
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
    start: positionOf('gle.c..C.ELG'),
    toMove: ({ toMove }) => toMove,
    legalMoves,
    play,
    outcome: (position) =>
      position.won ??
      (canMove(position) ? null : { winner: position.toMove === 0 ? 1 : 0, reason: 'no-move' }),
    drawn: ({ occurrence }) => (occurrence >= 3 ? 'repetition' : null),
    advantage,
    board: makeBoard,
    boardKey: makeFen,
  }),
};

export default dobutsu;
