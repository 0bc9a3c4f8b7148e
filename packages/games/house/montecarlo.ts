// Plays many random matches in its head, in any game, and takes the move that does best in them.
import { monteCarlo } from 'joute/search';
import type { State } from 'joute/strategy';

export function decidePlay(state: State): string {
  return monteCarlo(state, { playouts: 200 }).move;
}
