import { BISHOP, EMPTY, fromOf, KING, KNIGHT, kindOf, type Position, toOf } from './position.ts';

/** Why the match is drawn, or `null`. A stalemate is found with the moves. */
export function findDraw(position: Position): string | null {
  if (lacksMaterial(position.squares)) return 'insufficient-material';
  if (position.quietTurns >= 100) return 'fifty-moves';
  // It takes at least four half-moves to come back to a position.
  return position.quietTurns >= 8 && isThirdTime(position) ? 'repetition' : null;
}

/** Besides the kings there is one knight at most, or only bishops on squares of one colour. */
function lacksMaterial(squares: readonly number[]): boolean {
  let knights = 0;
  let bishopColours = 0;
  for (let square = 0; square < 64; square++) {
    const kind = kindOf(squares[square]);
    if (kind === KNIGHT) knights++;
    else if (kind === BISHOP) bishopColours |= 1 << ((square + (square >> 3)) & 1);
    else if (kind !== EMPTY && kind !== KING) return false;
  }
  return knights === 0 ? bishopColours !== 3 : knights === 1 && bishopColours === 0;
}

/** It takes the moves back one by one, and counts the squares that differ. No hash is used, so it is never wrong. */
function isThirdTime({ squares, quiet }: Position): boolean {
  const earlier = squares.slice();
  let differing = 0;
  function put(square: number, piece: number): void {
    differing += Number(piece !== squares[square]) - Number(earlier[square] !== squares[square]);
    earlier[square] = piece;
  }
  let times = 1;
  for (let step = quiet, undone = 1; step !== null; step = step.before, undone++) {
    put(fromOf(step.move), earlier[toOf(step.move)]);
    put(toOf(step.move), EMPTY);
    if (differing === 0 && undone % 2 === 0) times++;
  }
  return times >= 3;
}
