// Your strategy. The judge calls decidePlay once a turn, and plays the move that it returns:
//
//   'i,0,4'     place your pawn on row 0, column 4 (your first turn only)
//   'd,1,4'     move your pawn to row 1, column 4
//   'b,6,7,N'   build a wall on the north side of that cell (or S, W, E)
//
// An illegal move, an error or a slow decision loses the match.
import type { State } from 'joute/walle';

export function decidePlay(state: State): string {
  const me = state.idInParty;
  const moves = state.legalMoves();

  // First turn: the legal moves are the cells of your home row. Take the middle one.
  if (state.board.currentPosition(me) === null) {
    return moves[Math.floor(moves.length / 2)];
  }

  // Try each move in your head, and keep the one that leaves the best position.
  let bestMove = moves[0];
  let bestScore = -Infinity;
  for (const move of moves) {
    const score = evaluate(state.play(move));
    if (score > bestScore) {
      bestMove = move;
      bestScore = score;
    }
  }

  // What you print is kept with the match, for your team's eyes.
  console.log(bestMove, 'scores', bestScore);
  return bestMove;
}

// How good is this position for you? Higher is better.
// For now it only cares about your own way to the goal, so it never builds a wall.
// What about the other player's way? They are player 1 - me.
// Make it count twice as much as yours, or a wall will never seem better than a step.
// Later, once you search several turns ahead, count both the same.
function evaluate(state: State): number {
  const me = state.idInParty;
  return -state.board.shortestPath(me).length;
}
