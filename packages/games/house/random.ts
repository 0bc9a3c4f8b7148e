// Plays any legal move, in any game.
import type { State } from 'joute/strategy';

export function decidePlay(state: State): string {
  const moves = state.legalMoves();
  return moves[Math.floor(Math.random() * moves.length)];
}
