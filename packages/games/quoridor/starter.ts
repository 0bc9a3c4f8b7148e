// Your strategy. The judge calls decidePlay once a turn, and plays the move that it returns:
//
//   'd,1,4'     move your pawn to row 1, column 4
//   'b,6,3,S'   build a wall south of that cell and the next one to its east
//   'b,6,3,E'   build a wall east of that cell and the next one to its south
//
// An illegal move, an error or a slow decision loses the match.
import type { State } from 'joute/quoridor';

export function decidePlay(state: State): string {
  // Try each move in your head, and keep the one that leaves the best position.
  const scored = state.legalMoves().map((move) => ({ move, score: evaluate(state.play(move)) }));
  return scored.sort((a, b) => b.score - a.score)[0].move;
}

// Higher is better. For now it only cares about your own way to the goal, so it never builds.
// What about the other player's way? They are player 1 - state.idInParty.
function evaluate(state: State): number {
  return -state.board.shortestPath(state.idInParty).length;
}
