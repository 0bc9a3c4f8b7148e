import { isOwn, kindOf, LETTERS, type Position, pieceOn, SECOND, SQUARES } from './position.ts';

/** Each animal's steps, as its owner sees them: forward is up. */
export const STEPS: Record<string, string[]> = {
  L: ['xxx', 'x x', 'xxx'],
  G: [' x ', 'x x', ' x '],
  E: ['x x', '   ', 'x x'],
  C: [' x ', '   ', '   '],
  H: ['xxx', 'x x', ' x '],
};

/** The squares that a piece attacks, one bit for each, at 12 times its number plus its square. */
const REACH = new Uint16Array(12 * LETTERS.length);
for (let piece = 0; piece < LETTERS.length; piece++) {
  const steps = STEPS[LETTERS[kindOf(piece)]]?.join('') ?? '';
  for (let step = 0; step < steps.length; step++) {
    if (steps[piece < SECOND ? step : 8 - step] !== 'x') continue;
    for (let from = 0; from < SQUARES.length; from++) {
      const rank = Math.floor(from / 3) + Math.floor(step / 3) - 1;
      const file = (from % 3) + (step % 3) - 1;
      if (rank >= 0 && rank < 4 && file >= 0 && file < 3) REACH[12 * piece + from] |= 1 << (3 * rank + file);
    }
  }
}

export const reachOf = (piece: number, from: number): number => REACH[12 * piece + from];

export function isAttacked(board: Pick<Position, 'top' | 'bottom'>, target: number, bySeat: number): boolean {
  for (let from = 0; from < SQUARES.length; from++) {
    const piece = pieceOn(board, from);
    if (isOwn(piece, bySeat) && (reachOf(piece, from) & (1 << target)) !== 0) return true;
  }
  return false;
}
