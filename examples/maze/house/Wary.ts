// As the eater, Wary heads for the nearest pellet and keeps clear of the ghosts in sight.
// As the ghosts, it closes in with both.
import type { Board, Cell, State } from 'joute/maze';
import { breadthFirst } from 'joute/search';

/** How many steps away a ghost is noticed. */
const SIGHT = 3;

function distance(board: Board, start: Cell, goals: Cell[]): number {
  const isGoal = (cell: Cell): boolean => goals.some((goal) => goal[0] === cell[0] && goal[1] === cell[1]);
  return breadthFirst({ start, neighbours: board.neighbours, isGoal }).depth;
}

function evaluate(state: State): number {
  const { board, idInParty } = state;
  const outcome = state.outcome();
  if (outcome !== null && outcome.winner !== null) return outcome.winner === idInParty ? 1e6 : -1e6;

  const gaps = board.ghosts().map((ghost) => distance(board, ghost, [board.eater()]));
  if (idInParty === 1) return -(gaps[0] ** 2) - gaps[1] ** 2;
  const fear = gaps.reduce((sum, gap) => sum + (gap > SIGHT ? 0 : 1000 / gap ** 9), 0);
  return -20 * board.pellets().length - distance(board, board.eater(), board.pellets()) - fear;
}

export function decidePlay(state: State): string {
  const scored = state
    .legalMoves()
    .map((move) => ({ move, score: evaluate(state.play(move)) + Math.random() / 2 }));
  return scored.sort((a, b) => b.score - a.score)[0].move;
}
