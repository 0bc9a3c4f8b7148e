// Sprinter: runs for the goal by the shortest path, and never builds.
import type { State } from 'joute/walle';

export function decidePlay(state: State): string {
  const { board, idInParty: me } = state;
  if (board.currentPosition(me) === null) {
    const cells = state.legalMoves();
    return cells[Math.floor(Math.random() * cells.length)];
  }

  const steps = board.possiblePawnMoves(me).map(([l, c]) => `d,${l},${c}`);
  const distanceAfter = (move: string): number => state.play(move).board.shortestPath(me).length;
  return steps.sort((a, b) => distanceAfter(a) - distanceAfter(b))[0];
}
