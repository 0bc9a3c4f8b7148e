// Your strategy. The judge calls decidePlay once a turn: return 'up', 'down', 'left' or 'right'.
// A move that slides no tile is illegal. A fault ends the match, and you keep your score so far.
import type { State } from 'joute/2048';

export function decidePlay(state: State): string {
  let [best, most] = ['', -1];

  // Try each move in your head. The new tile that play() adds is only a guess.
  for (const move of state.legalMoves()) {
    const score = state.play(move).board.score();
    if (score > most) [best, most] = [move, score];
  }

  // Quick points make a messy grid. What would a tidy one look like? Try board.grid().
  return best;
}
