// MasonIA builds right in your way on two turns out of three, whether or not that helps it.
// It shows whether your strategy copes with walls.
import type { State } from 'joute/walle';

export function decidePlay(state: State): string {
  const { board, idInParty: me, numTurn } = state;
  const rival = board.currentPosition(1 - me);
  if (rival !== null && board.currentPosition(me) !== null && numTurn % 3 !== 0) {
    let [l, c] = rival;
    for (const [nextL, nextC] of board.shortestPath(1 - me)) {
      const side = nextL > l ? 'S' : nextL < l ? 'N' : nextC > c ? 'E' : 'W';
      if (board.canPutWall(l, c, side)) return `b,${l},${c},${side}`;
      [l, c] = [nextL, nextC];
    }
  }

  const steps = state.legalMoves().filter((move) => !move.startsWith('b'));
  if (board.currentPosition(me) === null) return steps[steps.length >> 1];
  const distanceAfter = (move: string): number => state.play(move).board.shortestPath(me).length;
  return steps.sort((a, b) => distanceAfter(a) - distanceAfter(b))[0];
}
