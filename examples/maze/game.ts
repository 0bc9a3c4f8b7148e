import type { Game, Outcome, Refusal, Seat } from 'joute/game';
import type { Board } from './api.ts';
import { exits, SQUARES, toCell, WIDTH } from './maze.ts';

export interface Position {
  readonly toMove: Seat;
  readonly eater: number;
  readonly ghosts: readonly number[];
  readonly pellets: readonly number[];
}

/** Each legal move, with the square that it leads to. */
export function options({ toMove, eater, ghosts }: Position): Map<string, number> {
  if (toMove === 0) return new Map(exits(eater));
  return new Map(
    ghosts.flatMap((ghost, index) => exits(ghost).map(([direction, to]) => ['AB'[index] + direction, to])),
  );
}

function play(position: Position, move: string): Position | Refusal {
  const legal = options(position);
  const to = legal.get(move);
  if (to === undefined) return `you can play only ${[...legal.keys()].join(', ')}`;
  if (position.toMove === 0) {
    return { ...position, toMove: 1, eater: to, pellets: position.pellets.filter((pellet) => pellet !== to) };
  }
  return { ...position, toMove: 0, ghosts: position.ghosts.with('AB'.indexOf(move[0]), to) };
}

function outcome({ eater, ghosts, pellets }: Position): Outcome | null {
  if (ghosts.includes(eater)) return { winner: 1, reason: 'caught' };
  return pellets.length === 0 ? { winner: 0, reason: 'all-eaten' } : null;
}

const game: Game<Position, Board, object> = {
  id: 'maze',
  name: 'Maze chase',
  version: 1,
  maxTurns: 200,
  settings: {},
  openingTurns: 2,
  house: { Wary: { file: 'house/Wary.ts', kit: 'minified' } },
  checkOpponent: 'random',

  rules: () => ({
    start: {
      toMove: 0,
      eater: SQUARES.indexOf('@'),
      ghosts: [SQUARES.indexOf('A'), SQUARES.indexOf('B')],
      pellets: [...SQUARES.keys()].filter((square) => SQUARES[square] === '.'),
    },
    toMove: ({ toMove }) => toMove,
    legalMoves: (position) => [...options(position).keys()],
    play,
    outcome,
    board: ({ eater, ghosts, pellets }) => ({
      eater: () => toCell(eater),
      ghosts: () => ghosts.map(toCell),
      pellets: () => pellets.map(toCell),
      neighbours: ([row, column]) => exits(row * WIDTH + column).map(([, square]) => toCell(square)),
    }),
  }),
};

export default game;
