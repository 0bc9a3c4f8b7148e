// Your strategy. The judge calls decidePlay once a turn, and marks the cell that it returns:
//
//   '0' '1' '2'
//   '3' '4' '5'     The move is a string: return '4', not 4.
//   '6' '7' '8'
//
// An illegal move, an error or a slow decision loses the match.
import type { State } from 'joute/tictactoe';

export function decidePlay(state: State): string {
  const moves = state.legalMoves();

  // Try each move in your head, and take one that wins.
  for (const move of moves) {
    if (state.play(move).outcome()?.winner === state.idInParty) return move;
  }

  // What if the other player is about to win? Look one turn further.
  return moves.includes('4') ? '4' : moves[0];
}
