// Cooperates first, and then does what the other player did last.
import type { State } from 'joute/dilemma';

export function decidePlay(state: State): string {
  return state.board.lastMove(1 - state.idInParty) ?? 'cooperate';
}
