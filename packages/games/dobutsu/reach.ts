import { letterFor, ownerOf, SQUARES } from './position.ts';

/** Each animal's steps, as its owner sees them: forward is up. */
export const STEPS: Record<string, string[]> = {
  L: ['xxx', 'x x', 'xxx'],
  G: [' x ', 'x x', ' x '],
  E: ['x x', '   ', 'x x'],
  C: [' x ', '   ', '   '],
  H: ['xxx', 'x x', ' x '],
};

/** The squares that a piece attacks, by its letter and then its square. */
export const REACH: Record<string, number[][]> = {};
for (const [kind, steps] of Object.entries(STEPS)) {
  for (const seat of [0, 1]) {
    REACH[letterFor(seat, kind)] = SQUARES.map((_, from) =>
      [...SQUARES.keys()].filter((to) => {
        const down = Math.floor(to / 3) - Math.floor(from / 3);
        return steps[1 + (seat === 0 ? down : -down)]?.[1 + (to % 3) - (from % 3)] === 'x';
      }),
    );
  }
}

export function isAttacked(squares: string, target: number, bySeat: number): boolean {
  return SQUARES.some(
    (_, from) => ownerOf(squares[from]) === bySeat && REACH[squares[from]][from].includes(target),
  );
}
