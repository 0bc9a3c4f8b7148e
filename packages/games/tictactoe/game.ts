import type { Game, Seat } from 'joute/game';
import type { Board } from './api.ts';

export interface Position {
  /** Nine of `X`, `O` and `.`, row by row. */
  readonly cells: string;
  readonly toMove: Seat;
}

export interface Settings {
  readonly position: string;
}

const MARKS = ['X', 'O'];
const EMPTY = '.';
const MOVES = [...'012345678'];
const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number));

function hasLine(cells: string, seat: number): boolean {
  const mark = MARKS[seat];
  return LINES.some((line) => cells[line[0]] === mark && cells[line[1]] === mark && cells[line[2]] === mark);
}

function parsePosition(text: string): Position {
  if (!/^[XO.]{3}\/[XO.]{3}\/[XO.]{3}$/.test(text)) {
    throw new Error('a position is three rows of X, O and dots, such as XOX/X.O/..O');
  }
  const cells = text.replaceAll('/', '');
  const lead = cells.split('X').length - cells.split('O').length;
  if (lead !== 0 && lead !== 1) throw new Error('X moves first, so it has as many marks as O, or one more');
  if (hasLine(cells, lead)) throw new Error('play went on after a line was made');
  return { cells, toMove: lead };
}

const tictactoe: Game<Position, Board, Settings> = {
  id: 'tictactoe',
  name: 'Tic-tac-toe',
  version: 1,
  maxTurns: 9,
  settings: { position: { label: 'Starting position', type: 'text', default: '.../.../...' } },
  positionSetting: 'position',
  openingTurns: 2,
  house: {},
  checkOpponent: 'random',

  rules: (settings) => ({
    start: parsePosition(settings.position),
    toMove: ({ toMove }) => toMove,
    legalMoves: ({ cells }) => MOVES.filter((_, cell) => cells[cell] === EMPTY),

    play({ cells, toMove }, move) {
      const cell = MOVES.indexOf(move);
      if (cell < 0) return 'a move is one digit from 0 to 8, the cells being numbered row by row';
      if (cells[cell] !== EMPTY) return `that cell already holds an ${cells[cell]}`;
      return {
        cells: cells.slice(0, cell) + MARKS[toMove] + cells.slice(cell + 1),
        toMove: toMove === 0 ? 1 : 0,
      };
    },

    pass: ({ cells, toMove }) => ({ cells, toMove: toMove === 0 ? 1 : 0 }),

    outcome({ cells, toMove }) {
      const last = toMove === 0 ? 1 : 0;
      if (hasLine(cells, last)) return { winner: last, reason: 'line' };
      return cells.includes(EMPTY) ? null : { winner: null, reason: 'full-board' };
    },

    board: ({ cells }) => ({
      cells: () => [...cells].map((mark) => (mark === EMPTY ? null : mark === 'X' ? 0 : 1)),
      toString: () => `${cells.slice(0, 3)}/${cells.slice(3, 6)}/${cells.slice(6)}`,
    }),
  }),
};

export default tictactoe;
