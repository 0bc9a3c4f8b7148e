import { type Position, rowOf, type Settings, UNPLACED, type Walls } from './position.ts';

/** Numbered so that `direction ^ 1` is the opposite and `direction ^ 2` is sideways. */
export const NORTH = 0;
export const SOUTH = 1;
export const WEST = 2;
export const EAST = 3;
export const BLOCKED = -1;

/** Whether a wall, not the rim, stands on that side of a cell of the board. */
export function hasWall({ rows }: Settings, walls: Walls, l: number, c: number, direction: number): boolean {
  switch (direction) {
    case NORTH:
      return l > 0 && ((walls[l - 1] >> c) & 1) === 1;
    case SOUTH:
      return ((walls[l] >> c) & 1) === 1;
    case WEST:
      return c > 0 && ((walls[rows + l] >> (c - 1)) & 1) === 1;
    default:
      return ((walls[rows + l] >> c) & 1) === 1;
  }
}

/** The next cell in that direction, or BLOCKED by a wall or the rim. */
export function step(settings: Settings, walls: Walls, cell: number, direction: number): number {
  const { rows, cols } = settings;
  const l = rowOf(settings, cell);
  const c = cell - l * cols;
  if (hasWall(settings, walls, l, c, direction)) return BLOCKED;
  switch (direction) {
    case NORTH:
      return l > 0 ? cell - cols : BLOCKED;
    case SOUTH:
      return l < rows - 1 ? cell + cols : BLOCKED;
    case WEST:
      return c > 0 ? cell - 1 : BLOCKED;
    default:
      return c < cols - 1 ? cell + 1 : BLOCKED;
  }
}

/** The cells that a pawn can go to in one move, jumps included. */
export function pawnTargets(settings: Settings, { pawns, walls }: Position, seat: number): number[] {
  const targets: number[] = [];
  if (pawns[seat] === UNPLACED) return targets;
  for (let direction = NORTH; direction <= EAST; direction++) {
    const next = step(settings, walls, pawns[seat], direction);
    if (next === BLOCKED) continue;
    const target = next === pawns[1 - seat] ? step(settings, walls, next, direction) : next;
    if (target !== BLOCKED) {
      targets.push(target);
      continue;
    }
    for (const sideways of [direction ^ 2, direction ^ 3]) {
      const beside = step(settings, walls, next, sideways);
      if (beside !== BLOCKED) targets.push(beside);
    }
  }
  return targets;
}
