// Pushes the tiles toward the top left corner, and moves them away from it only when it must.
import type { State } from 'joute/2048';

export function decidePlay(state: State): string {
  const moves = state.legalMoves();
  const wanted = state.numTurn % 2 === 0 ? ['left', 'up', 'right'] : ['up', 'left', 'right'];
  return wanted.find((move) => moves.includes(move)) ?? 'down';
}
