// Looks two moves ahead, for the tidiest grid.
import type { State } from 'joute/2048';
import { chooseMove } from './expectimax.ts';

export function decidePlay(state: State): string {
  return chooseMove(state, 2);
}
