import type { Game, Refusal, Seat } from 'joute/game';
import { seatOf } from '../seat.ts';
import type { Board } from './api.ts';
import { findDraw } from './draws.ts';
import { makeFen, parseFen, START } from './fen.ts';
import { findMoves, isAttacked, isCheck, playMove } from './moves.ts';
import { BLACK, kindOf, type Position, pieceOn, piecesOf, SQUARES, seatToMove } from './position.ts';
import { makeUci, parseUci, UCI } from './uci.ts';

export interface Settings {
  readonly fen: string;
}

const NAMES = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

interface Analysis {
  readonly position: Position;
  readonly moves: readonly number[];
  /** Otherwise it has only enough moves to show that there are some. */
  readonly isWhole: boolean;
  readonly draw: string | null;
}

/** A search asks about a position again after each of its moves, so the last one at each depth is kept. */
const analyses: (Analysis | null)[] = Array.from({ length: 64 }, () => null);

function analysisOf(position: Position, isWhole: boolean): Analysis {
  const depth = position.ply & 63;
  const known = analyses[depth];
  const isSame = known !== null && known.position === position;
  if (isSame && (known.isWhole || !isWhole)) return known;
  const analysis = {
    position,
    moves: findMoves(position, !isWhole),
    isWhole,
    draw: isSame ? known.draw : findDraw(position),
  };
  analyses[depth] = analysis;
  return analysis;
}

const legalMoves = (position: Position): string[] => analysisOf(position, true).moves.map(makeUci);

/** In pawns, by the kind of piece. */
const WORTHS = [0, 1, 3, 3, 5, 9, 0];
const WINNING_LEAD = 3;

function advantage({ squares }: Position, seat: Seat): number {
  let lead = 0;
  for (const piece of squares) lead += piece < BLACK ? WORTHS[piece] : -WORTHS[kindOf(piece)];
  return (seat === 0 ? lead : -lead) / WINNING_LEAD;
}

function explain(position: Position, move: string): Refusal {
  const [, from, to, promotion] = UCI.exec(move) ?? [];
  if (from === undefined)
    return 'that is not a UCI move. Write two squares in lower case, as in e2e4, e1g1 to castle, or e7e8q to promote';
  const piece = pieceOn(position.squares, SQUARES.indexOf(from));
  if (piece?.owner !== seatToMove(position)) return `you have no piece on ${from}`;

  const moves = legalMoves(position);
  if (moves.includes(`${from}${to}q`)) return `that pawn must promote: add q, r, b or n, as in ${from}${to}q`;
  if (promotion !== '' && moves.includes(from + to))
    return `only a pawn that reaches the last rank promotes. Write ${from}${to}`;
  const targets = new Set(moves.filter((each) => each.startsWith(from)).map((each) => each.slice(2, 4)));
  const options = targets.size === 0 ? 'has no legal move' : `can go only to ${[...targets].join(', ')}`;
  return `${isCheck(position) ? 'you are in check, and ' : ''}your ${NAMES[piece.type]} on ${from} ${options}`;
}

const chess: Game<Position, Board, Settings> = {
  id: 'chess',
  name: 'Chess',
  version: 1,
  maxTurns: 300,
  settings: { fen: { label: 'Starting position (FEN)', type: 'text', default: START } },
  positionSetting: 'fen',
  openingTurns: 4,
  house: {},
  checkOpponent: 'random',

  rules(settings) {
    const start = parseFen(settings.fen);
    return {
      start,
      toMove: seatToMove,
      legalMoves,

      play(position, text) {
        const move = parseUci(text);
        return analysisOf(position, true).moves.includes(move)
          ? playMove(position, move)
          : explain(position, text);
      },

      outcome(position) {
        if (analysisOf(position, false).moves.length > 0) return null;
        return isCheck(position)
          ? { winner: 1 - seatToMove(position), reason: 'checkmate' }
          : { winner: null, reason: 'stalemate' };
      },
      drawn: (position) => analysisOf(position, false).draw,

      // Random moves often leave a piece undefended, so a fair opening has no capture made, and no capture or check next.
      isLevel: (position) =>
        findMoves(position, false)
          .map((move) => playMove(position, move))
          .every((next) => piecesOf(next).length === piecesOf(start).length && !isCheck(next)),

      advantage,
      boardKey: makeFen,
      board: (position) => ({
        fen: () => makeFen(position),
        pieces: () => piecesOf(position),
        pieceAt: (square) => pieceOn(position.squares, SQUARES.indexOf(square)),
        isCheck: () => isCheck(position),
        isAttacked(square, byPlayer) {
          const seat = seatOf(byPlayer);
          return SQUARES.includes(square) && isAttacked(position.squares, SQUARES.indexOf(square), seat);
        },
      }),
    };
  },
};

export default chess;
