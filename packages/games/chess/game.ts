import { DEFAULT_POSITION } from 'chess.js';
import type { Game, Refusal } from 'joute/game';
import { seatOf } from '../seat.ts';
import type { Board } from './api.ts';
import { type Analysis, analyse, checkFen, fenAfter, isAttacked } from './engine.ts';
import { piecesOf, quietTurns, repetitionKey, seatToMove } from './fen.ts';

export interface Position {
  readonly fen: string;
  /** The earlier positions that could still be repeated: those since the last capture or pawn move. */
  readonly earlier: readonly string[];
}

export interface Settings {
  readonly fen: string;
}

export const UCI = /^([a-h][1-8])([a-h][1-8])([qrbn]?)$/;
const NAMES = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

// Listing moves, playing one and asking for the outcome all need the same move generation.
const analyses = new WeakMap<Position, Analysis>();

function analysisOf(position: Position): Analysis {
  const analysis = analyses.get(position) ?? analyse(position.fen);
  analyses.set(position, analysis);
  return analysis;
}

function explain(position: Position, move: string): Refusal {
  const [, from, to, promotion] = UCI.exec(move) ?? [];
  if (from === undefined)
    return 'that is not a UCI move. Write two squares in lower case, as in e2e4, e1g1 to castle, or e7e8q to promote';
  const piece = piecesOf(position.fen).find(({ square }) => square === from);
  if (piece?.owner !== seatToMove(position.fen)) return `you have no piece on ${from}`;

  const { moves, isCheck } = analysisOf(position);
  if (moves.has(`${from}${to}q`)) return `that pawn must promote: add q, r, b or n, as in ${from}${to}q`;
  if (promotion !== '' && moves.has(from + to))
    return `only a pawn that reaches the last rank promotes. Write ${from}${to}`;
  const targets = new Set(
    [...moves.keys()].filter((each) => each.startsWith(from)).map((each) => each.slice(2, 4)),
  );
  const options = targets.size === 0 ? 'has no legal move' : `can go only to ${[...targets].join(', ')}`;
  return `${isCheck ? 'you are in check, and ' : ''}your ${NAMES[piece.type]} on ${from} ${options}`;
}

const chess: Game<Position, Board, Settings> = {
  id: 'chess',
  name: 'Chess',
  version: 1,
  maxTurns: 300,
  settings: { fen: { label: 'Starting position (FEN)', type: 'text', default: DEFAULT_POSITION } },
  positionSetting: 'fen',
  openingTurns: 4,
  house: {},
  checkOpponent: 'random',

  rules: (settings) => ({
    start: { fen: checkFen(settings.fen), earlier: [] },
    toMove: ({ fen }) => seatToMove(fen),
    legalMoves: (position) => [...analysisOf(position).moves.keys()],

    play(position, text) {
      const move = analysisOf(position).moves.get(text);
      if (move === undefined) return explain(position, text);
      const fen = fenAfter(position.fen, move);
      return {
        fen,
        earlier: quietTurns(fen) === 0 ? [] : [...position.earlier, repetitionKey(position.fen)],
      };
    },

    outcome(position) {
      const { moves, isCheck } = analysisOf(position);
      if (moves.size > 0) return null;
      return isCheck
        ? { winner: seatToMove(position.fen) === 0 ? 1 : 0, reason: 'checkmate' }
        : { winner: null, reason: 'stalemate' };
    },

    drawn(position) {
      if (analysisOf(position).lacksMaterial) return 'insufficient-material';
      if (quietTurns(position.fen) >= 100) return 'fifty-moves';
      const key = repetitionKey(position.fen);
      return position.earlier.indexOf(key) === position.earlier.lastIndexOf(key) ? null : 'repetition';
    },

    // Random moves often leave a piece undefended, so a fair opening has no capture made, and no capture or check next.
    isLevel(position) {
      const men = piecesOf(settings.fen.trim()).length;
      return [...analysisOf(position).moves.values()].every((move) => {
        const fen = fenAfter(position.fen, move);
        return piecesOf(fen).length === men && !analyse(fen).isCheck;
      });
    },

    board: (position) => ({
      fen: () => position.fen,
      pieces: () => piecesOf(position.fen),
      pieceAt: (wanted) => piecesOf(position.fen).find(({ square }) => square === wanted) ?? null,
      isCheck: () => analysisOf(position).isCheck,
      isAttacked: (square, byPlayer) => isAttacked(position.fen, square, seatOf(byPlayer)),
    }),
  }),
};

export default chess;
