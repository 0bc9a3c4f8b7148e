// Your strategy plays both roles. As player 0 it is the eater, and returns 'N', 'S', 'W' or 'E'.
// As player 1 it moves one of the two ghosts, and returns a move such as 'AN' or 'BW'.
import type { State } from 'joute/maze';

export function decidePlay(state: State): string {
  const moves = state.legalMoves();
  // The eater takes a pellet that is next to it. It has not heard of ghosts yet.
  const bite = moves.find((move) => state.play(move).board.pellets().length < state.board.pellets().length);
  return bite ?? moves[Math.floor(Math.random() * moves.length)];
}
