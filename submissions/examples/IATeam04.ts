// Bricklayer: runs, and once the other pawn is near its goal, builds right in front of it.
import type { State } from 'joute/walle';

const TOO_NEAR = 4;

export function decidePlay(state: State): string {
  const { board, idInParty: me } = state;
  const other = 1 - me;
  const rival = board.currentPosition(other);

  if (rival !== null && board.shortestPath(other).length <= TOO_NEAR) {
    const forward = other === 0 ? 'S' : 'N';
    if (board.canPutWall(rival[0], rival[1], forward)) return `b,${rival[0]},${rival[1]},${forward}`;
  }

  // The half step of noise only settles ties.
  const scored = state
    .legalMoves()
    .filter((move) => !move.startsWith('b'))
    .map((move) => ({ move, distance: state.play(move).board.shortestPath(me).length + Math.random() / 2 }));
  return scored.sort((a, b) => a.distance - b.distance)[0].move;
}
