// Plays at random, but takes a win that is one move away.
import type { State } from 'joute/strategy';

export function decidePlay(state: State): string {
  const moves = state.legalMoves();
  const winning = moves.find((move) => state.play(move).outcome()?.winner === state.idInParty);
  return winning ?? moves[Math.floor(Math.random() * moves.length)];
}
