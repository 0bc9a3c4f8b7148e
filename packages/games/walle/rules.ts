import type { Refusal, Rules } from 'joute/game';
import type { Board } from './api.ts';
import { makeBoard } from './board.ts';
import { advantage, promisingMoves } from './judgement.ts';
import { type Move, parseMove } from './notation.ts';
import { explainPawnMove } from './pawn-refusal.ts';
import {
  homeRow,
  type Position,
  type Settings,
  startPosition,
  UNPLACED,
  type Walls,
  winnerOf,
} from './position.ts';
import { EAST, pawnTargets, SOUTH } from './steps.ts';
import { buildWall, legalColumns, withWall } from './walls.ts';

export function makeRules(settings: Settings): Rules<Position, Board> {
  const { rows, cols } = settings;
  // Moves are formatted and parsed once, because a search uses the same few hundred moves over and over.
  const pawnMoves: string[] = [];
  const southWalls: string[] = [];
  const eastWalls: string[] = [];
  for (let l = 0; l < rows; l++) {
    for (let c = 0; c < cols; c++) {
      pawnMoves.push(`d,${l},${c}`);
      southWalls.push(`b,${l},${c},S`);
      eastWalls.push(`b,${l},${c},E`);
    }
  }
  const parsed = new Map<string, Move>();
  // A search plays the moves that it has just listed, so remembering them saves checking their paths again.
  let listed: Position | null = null;
  const listedSouth = new Int32Array(rows);
  const listedEast = new Int32Array(rows);

  return {
    start: startPosition(settings),
    toMove: (position) => position.toMove,
    board: (position) => makeBoard(settings, position),

    outcome(position) {
      const winner = winnerOf(settings, position);
      return winner === null ? null : { winner, reason: 'goal' };
    },

    legalMoves(position) {
      const seat = position.toMove;
      if (position.pawns[seat] === UNPLACED) {
        return Array.from({ length: cols }, (_, c) => `i,${homeRow(settings, seat)},${c}`);
      }
      const moves: string[] = [];
      for (const cell of pawnTargets(settings, position, seat)) moves.push(pawnMoves[cell]);
      if (position.stock[seat] === 0) return moves;
      listed = null;
      for (let l = 0; l < rows; l++) {
        const south = legalColumns(settings, position, l, SOUTH);
        const east = legalColumns(settings, position, l, EAST);
        listedSouth[l] = south;
        listedEast[l] = east;
        for (let c = 0; c < cols; c++) {
          if ((south >> c) & 1) moves.push(southWalls[l * cols + c]);
          if ((east >> c) & 1) moves.push(eastWalls[l * cols + c]);
        }
      }
      listed = position;
      return moves;
    },

    play(position, text) {
      let move: Move | Refusal | undefined = parsed.get(text);
      if (move === undefined) {
        move = parseMove(settings, text);
        if (typeof move === 'string') return move;
        parsed.set(text, move);
      }
      const { l, c, direction } = move;
      if (position === listed && (direction === SOUTH || direction === EAST)) {
        const isListed = (((direction === SOUTH ? listedSouth : listedEast)[l] >> c) & 1) === 1;
        if (isListed) return afterWall(position, withWall(settings, position.walls, l, c, direction));
      }
      return playMove(settings, position, move);
    },

    isLevel(position) {
      const board = makeBoard(settings, position);
      const [first, second] = [0, 1].map((seat) => board.shortestPath(seat).length);
      return first === second && position.stock[0] === position.stock[1];
    },

    advantage: (position, seat) => advantage(settings, position, seat),
    promisingMoves: (position) => promisingMoves(settings, position, { pawnMoves, southWalls, eastWalls }),

    pass(position) {
      const seat = position.toMove;
      // The other rules need both pawns on the board, so a skipped placement takes the middle column.
      const middle = homeRow(settings, seat) * cols + (cols >> 1);
      const cell = position.pawns[seat] === UNPLACED ? middle : position.pawns[seat];
      return {
        ...position,
        toMove: seat === 0 ? 1 : 0,
        pawns: seat === 0 ? [cell, position.pawns[1]] : [position.pawns[0], cell],
      };
    },
  };
}

function playMove(
  settings: Settings,
  position: Position,
  { kind, l, c, direction }: Move,
): Position | Refusal {
  const { toMove: seat, pawns, stock, walls } = position;
  const toMove = seat === 0 ? 1 : 0;
  const cell = l * settings.cols + c;

  if (pawns[seat] === UNPLACED) {
    const home = homeRow(settings, seat);
    const example = `such as i,${home},${settings.cols >> 1}`;
    if (kind !== 'i') return `your first turn must place your pawn, with a move ${example}`;
    if (l !== home) return `player ${seat} places its pawn on row ${home}, with a move ${example}`;
  } else if (kind === 'i') {
    return 'your pawn is already on the board: move it with d,row,column';
  } else if (kind === 'b') {
    const built = buildWall(settings, position, l, c, direction);
    return typeof built === 'string' ? built : afterWall(position, built);
  } else if (!pawnTargets(settings, position, seat).includes(cell)) {
    return explainPawnMove(settings, position, cell);
  }
  return { toMove, pawns: seat === 0 ? [cell, pawns[1]] : [pawns[0], cell], stock, walls };
}

function afterWall({ toMove: seat, pawns, stock }: Position, walls: Walls): Position {
  return {
    toMove: seat === 0 ? 1 : 0,
    pawns,
    stock: seat === 0 ? [stock[0] - 1, stock[1]] : [stock[0], stock[1] - 1],
    walls,
  };
}
