// Looks as far ahead as time allows, in any game. It knows nothing but wins, draws and losses.
import { alphaBeta } from 'joute/search';
import type { State } from 'joute/strategy';

export function decidePlay(state: State): string {
  // Among equally good moves the search keeps the first, so the moves are shuffled to vary its play.
  const shuffled = state
    .legalMoves()
    .map((move) => ({ move, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ move }) => move);
  if (shuffled.length === 1) return shuffled[0];
  return alphaBeta(state, {
    evaluate: () => 0,
    moves: (each) => (each === state ? shuffled : each.legalMoves()),
  }).move;
}
