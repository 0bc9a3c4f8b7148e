// Second Guess: tries each move, and assumes the reply that hurts it most.
import type { State } from 'joute/walle';

export function decidePlay(state: State): string {
  const moves = state.legalMoves();
  let best = moves[0];
  let bestScore = -Infinity;
  for (const move of moves) {
    // Chance settles ties.
    const noise = Math.random() / 10;
    const score = worstCase(state.play(move), bestScore - noise) + noise;
    if (score > bestScore) [best, bestScore] = [move, score];
    if (state.timeLeftMs() < 50) break;
  }
  return best;
}

/** Stops early once the move is no better than `floor`, the best one so far. */
function worstCase(state: State, floor: number): number {
  if (state.outcome() !== null) return evaluate(state);
  let worst = Infinity;
  for (const reply of state.legalMoves()) {
    worst = Math.min(worst, evaluate(state.play(reply)));
    if (worst <= floor) return -Infinity;
  }
  return worst;
}

function evaluate(state: State): number {
  const { board, idInParty: me } = state;
  const outcome = state.outcome();
  if (outcome !== null && outcome.winner !== null) return outcome.winner === me ? 1000 : -1000;
  return board.shortestPath(1 - me).length - board.shortestPath(me).length;
}
