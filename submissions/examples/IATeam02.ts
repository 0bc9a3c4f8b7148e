// Sleepwalker: follows its shortest path, but takes every other step at random.
import type { State } from 'joute/walle';

export function decidePlay(state: State): string {
  const me = state.idInParty;
  const steps = state.legalMoves().filter((move) => !move.startsWith('b'));
  if (Math.random() < 0.5) return steps[Math.floor(Math.random() * steps.length)];

  const distanceAfter = (move: string): number => state.play(move).board.shortestPath(me).length;
  return steps.sort((a, b) => distanceAfter(a) - distanceAfter(b))[0];
}
