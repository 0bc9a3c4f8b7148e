// Your strategy. The judge calls decidePlay once a turn, and plays the move that it returns:
//
//   '2c2b'    move the piece on 2c to 2b
//   '2b2a+'   move a chick to the far rank, where it becomes a hen
//   'C*2b'    drop a chick from your hand on 2b (or E, G)
//
// An illegal move, an error or a slow decision loses the match.
import type { Animal, State } from 'joute/dobutsu';

const WORTH: Record<Animal, number> = { chick: 1, elephant: 3, giraffe: 4, hen: 4, lion: 0 };

export function decidePlay(state: State): string {
  // Try each move in your head, and keep the one that leaves the best position.
  const scored = state.legalMoves().map((move) => ({ move, score: evaluate(state.play(move)) }));
  return scored.sort((a, b) => b.score - a.score)[0].move;
}

// Higher is better. It counts your animals, and does not notice when your lion is attacked.
// state.board.isAttacked(square, 1 - me) would tell you.
function evaluate(state: State): number {
  const me = state.idInParty;
  if (state.outcome()?.winner === me) return 1000;

  const { chick, elephant, giraffe } = state.board.hand(me);
  let score = chick * WORTH.chick + elephant * WORTH.elephant + giraffe * WORTH.giraffe;
  for (const { animal, owner } of state.board.pieces()) {
    score += owner === me ? WORTH[animal] : -WORTH[animal];
  }
  return score;
}
