// DumbIA walks straight ahead. It never looks for a path, so a few walls send it round in circles.
import type { Cell, State } from 'joute/walle';

export function decidePlay(state: State): string {
  const { board, idInParty: me } = state;
  const position = board.currentPosition(me);
  if (position === null) {
    const homeRow = me === 0 ? 0 : board.rows - 1;
    return `i,${homeRow},${Math.floor(board.cols / 2)}`;
  }

  // Forward if it can, else sideways, else back.
  const forward = me === 0 ? 1 : -1;
  const gain = ([l]: Cell): number => (l - position[0]) * forward;
  const [l, c] = board.possiblePawnMoves(me).reduce((best, cell) => (gain(cell) > gain(best) ? cell : best));
  return `d,${l},${c}`;
}
