// Your strategy. Both players choose at the same time: return 'cooperate' or 'defect'.
import type { State } from 'joute/dilemma';

export function decidePlay(state: State): string {
  const wasBetrayed = state.board.lastMove(1 - state.idInParty) === 'defect';
  return wasBetrayed && Math.random() < 0.5 ? 'defect' : 'cooperate';
}
