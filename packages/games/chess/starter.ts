// Your strategy. The judge calls decidePlay once a turn, and plays the move that it returns:
//
//   'e2e4'    move the piece on e2 to e4
//   'e1g1'    castle, written as the king's move
//   'e7e8q'   promote a pawn to a queen (or r, b, n)
//
// An illegal move, an error or a slow decision loses the match.
import type { PieceType, State } from 'joute/chess';

const WORTH: Record<PieceType, number> = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

export function decidePlay(state: State): string {
  // Try each move in your head, and keep the best. A little chance settles ties.
  const scored = state
    .legalMoves()
    .map((move) => ({ move, score: evaluate(state.play(move)) + Math.random() / 10 }));
  return scored.sort((a, b) => b.score - a.score)[0].move;
}

// Higher is better. It takes whatever it can, and never asks what is taken back.
function evaluate(state: State): number {
  const me = state.idInParty;
  const outcome = state.outcome();
  if (outcome !== null) return outcome.winner === me ? 1000 : 0;
  return state.board
    .pieces()
    .reduce((sum, { type, owner }) => sum + (owner === me ? WORTH[type] : -WORTH[type]), 0);
}
