// Dice: plays any legal move.
import type { State } from 'joute/walle';

export function decidePlay(state: State): string {
  const moves = state.legalMoves();
  return moves[Math.floor(Math.random() * moves.length)];
}
