import type { Game, Random } from 'joute/game';
import type { Board } from './api.ts';
import { canSlide, MOVES, type Position, slide } from './slide.ts';

const CHANCE_OF_4 = 0.1;

/** It always takes two random numbers, so that every team's nth tile has the same luck. */
function addTile(cells: number[], random: Random): number[] {
  let empty = 0;
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === 0) empty++;
  let cell = -1;
  for (let skipped = Math.floor(random() * empty); skipped >= 0; ) if (cells[++cell] === 0) skipped--;
  cells[cell] = random() < CHANCE_OF_4 ? 4 : 2;
  return cells;
}

const game: Game<Position, Board, object> = {
  id: '2048',
  name: '2048',
  version: 1,
  maxTurns: 50_000,
  seats: { min: 1, max: 1, default: 1 },
  hasChance: true,
  rankBy: 'score',
  settings: {},
  openingTurns: 0,
  house: {
    Corner: { file: 'house/Corner.ts', kit: 'source' },
    Tidy: { file: 'house/Tidy.ts', kit: 'minified' },
    Planner: { file: 'house/Planner.ts', kit: 'nothing' },
  },
  checkOpponent: 'Corner',

  rules: () => ({
    start: (random) => ({ cells: addTile(addTile(new Array(16).fill(0), random), random), score: 0 }),
    toMove: () => 0,
    legalMoves: ({ cells }) => MOVES.filter((move) => canSlide(cells, move)),

    play(position, move, random) {
      if (!MOVES.includes(move)) return 'a move is up, down, left or right';
      if (!canSlide(position.cells, move)) return 'no tile can move that way';
      const { cells, score } = slide(position, move);
      return { cells: addTile(cells, random), score };
    },

    outcome: ({ cells }) =>
      cells.includes(0) || MOVES.some((move) => canSlide(cells, move)) ? null : { reason: 'no-move-left' },
    scores: ({ score }) => [score],
    board: ({ cells, score }) => ({
      grid: () => [0, 4, 8, 12].map((first) => cells.slice(first, first + 4)),
      score: () => score,
    }),
  }),
};

export default game;
