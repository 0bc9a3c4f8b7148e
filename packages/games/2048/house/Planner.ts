// Looks three moves ahead, and four when the grid is crowded and it has the time.
import type { State } from 'joute/2048';
import { chooseMove } from './expectimax.ts';

export function decidePlay(state: State): string {
  const empty = state.board
    .grid()
    .flat()
    .filter((tile) => tile === 0).length;
  const ms = state.timeLeftMs();
  return chooseMove(state, ms < 40 ? 2 : empty < 3 && ms > 200 ? 4 : 3);
}
