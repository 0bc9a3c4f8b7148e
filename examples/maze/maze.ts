import type { Cell } from './api.ts';

/** Walls, pellets, the eater's start and the two ghosts'. It has no dead end. */
export const MAZE = [
  '###########',
  '#.  .A.  .#',
  '# ## # ## #',
  '#.  .B.  .#',
  '# ## # ## #',
  '#.  .@.  .#',
  '###########',
];

export const WIDTH = MAZE[0].length;
export const SQUARES = [...MAZE.join('')];
export const STEPS = new Map([
  ['N', -WIDTH],
  ['S', WIDTH],
  ['W', -1],
  ['E', 1],
]);

export function toCell(square: number): Cell {
  return [Math.floor(square / WIDTH), square % WIDTH];
}

/** The directions in which no wall stands, each with the square that it leads to. */
export function exits(square: number): [string, number][] {
  return [...STEPS].flatMap(([direction, step]) =>
    SQUARES[square + step] === '#' ? [] : [[direction, square + step]],
  );
}
