import type { Seat } from 'joute/game';
import type { Cell } from './api.ts';

export interface Settings {
  readonly rows: number;
  readonly cols: number;
  readonly walls: number;
  readonly wallLength: number;
  readonly placement: boolean;
}

/**
 * Three lists in one, each with a bit mask for every row (bit `c` is column `c`): the cells with a wall to their
 * south, those with one to their east, and those whose south-east corner is a long wall's middle.
 */
export type Walls = readonly number[];

export interface Position {
  readonly toMove: Seat;
  /** Each pawn's cell as `l * cols + c`, or UNPLACED. */
  readonly pawns: readonly [number, number];
  /** How many walls each seat has left. */
  readonly stock: readonly [number, number];
  readonly walls: Walls;
}

export const UNPLACED = -1;

export function startPosition({ rows, cols, walls, placement }: Settings): Position {
  const middle = cols >> 1;
  return {
    toMove: 0,
    pawns: placement ? [UNPLACED, UNPLACED] : [middle, (rows - 1) * cols + middle],
    stock: [walls, walls],
    walls: new Array(3 * rows).fill(0),
  };
}

export function goalRow({ rows }: Settings, seat: number): number {
  return seat === 0 ? rows - 1 : 0;
}

export function homeRow(settings: Settings, seat: number): number {
  return goalRow(settings, 1 - seat);
}

export function isOnBoard({ rows, cols }: Settings, l: number, c: number): boolean {
  return Number.isInteger(l) && Number.isInteger(c) && l >= 0 && l < rows && c >= 0 && c < cols;
}

export function rowOf({ cols }: Settings, cell: number): number {
  return (cell / cols) | 0;
}

export function toCell(settings: Settings, cell: number): Cell {
  return [rowOf(settings, cell), cell % settings.cols];
}

export function winnerOf(settings: Settings, { pawns }: Position): Seat | null {
  if (pawns[0] >= (settings.rows - 1) * settings.cols) return 0;
  return pawns[1] !== UNPLACED && pawns[1] < settings.cols ? 1 : null;
}
