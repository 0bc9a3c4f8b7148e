// Your strategy. The judge calls decidePlay once a turn: return '1', '2' or '3'.
import type { State } from 'joute/pebbles';

export function decidePlay(state: State): string {
  console.log(state.board.sticks(), 'sticks left');
  return state.legalMoves()[0];
}
