import type { Refusal } from 'joute/game';
import { hasPath } from './paths.ts';
import { type Position, type Settings, UNPLACED, type Walls } from './position.ts';
import { EAST, NORTH, SOUTH, WEST } from './steps.ts';

/** Every wall can be named as the south or east side of a cell, and is so named in this file. */
type Side = typeof SOUTH | typeof EAST;

/** The walls after the seat to move builds on that side of a cell of the board. */
export function buildWall(
  settings: Settings,
  position: Position,
  row: number,
  column: number,
  direction: number,
): Walls | Refusal {
  if (position.pawns[position.toMove] === UNPLACED) return 'place your pawn before you build';
  if (position.stock[position.toMove] === 0) return 'you have no walls left';

  const l = direction === NORTH ? row - 1 : row;
  const c = direction === WEST ? column - 1 : column;
  const side = direction === NORTH || direction === SOUTH ? SOUTH : EAST;
  if (l < 0 || c < 0 || ((freeColumns(settings, position.walls, l, side) >> c) & 1) === 0) {
    return explainMisfit(settings, position.walls, l, c, side);
  }

  const walls = withWall(settings, position.walls, l, c, side);
  if (((loopColumns(settings, position.walls, l, side) >> c) & 1) === 1) {
    const trapped = trappedSeat(settings, walls, position);
    if (trapped !== null) {
      const pawn = trapped === position.toMove ? 'your own pawn' : 'the other pawn';
      return `that wall would leave ${pawn} with no path to its goal`;
    }
  }
  return walls;
}

/** Adds a wall without checking it. The caller must know that it fits. */
export function withWall(settings: Settings, walls: Walls, l: number, c: number, side: Side): Walls {
  const built = walls.slice();
  toggleWall(settings, built, l, c, side);
  return built;
}

/** A bit mask of the columns of row `l` where a wall on that side is legal, if the player has one left. */
export function legalColumns(settings: Settings, position: Position, l: number, side: Side): number {
  let legal = freeColumns(settings, position.walls, l, side);
  if (legal === 0) return 0;
  let doubtful = legal & loopColumns(settings, position.walls, l, side);
  if (doubtful === 0) return legal;

  const trial = position.walls.slice();
  for (; doubtful !== 0; doubtful &= doubtful - 1) {
    const c = 31 - Math.clz32(doubtful & -doubtful);
    toggleWall(settings, trial, l, c, side);
    if (trappedSeat(settings, trial, position) !== null) legal ^= 1 << c;
    toggleWall(settings, trial, l, c, side);
  }
  return legal;
}

function trappedSeat(settings: Settings, walls: Walls, { pawns }: Position): number | null {
  if (!hasPath(settings, walls, pawns[0], 0)) return 0;
  return hasPath(settings, walls, pawns[1], 1) ? null : 1;
}

function toggleWall({ rows, wallLength }: Settings, walls: number[], l: number, c: number, side: Side): void {
  const bit = 1 << c;
  walls[side === SOUTH ? l : rows + l] ^= bit;
  if (wallLength === 1) return;
  if (side === SOUTH) walls[l] ^= bit << 1;
  else walls[rows + l + 1] ^= bit;
  walls[2 * rows + l] ^= bit;
}

/** A bit mask of where a wall fits: inside the board, not on its edge, and not overlapping another wall. */
function freeColumns({ rows, cols, wallLength }: Settings, walls: Walls, l: number, side: Side): number {
  const all = (1 << cols) - 1;
  if (wallLength === 1 && side === EAST) return (all >> 1) & ~walls[rows + l];
  if (l === rows - 1) return 0;
  if (wallLength === 1) return all & ~walls[l];
  const taken = side === SOUTH ? walls[l] | (walls[l] >> 1) : walls[rows + l] | walls[rows + l + 1];
  return (all >> 1) & ~(taken | walls[2 * rows + l]);
}

/** A bit mask of where a wall would touch the edge or other walls twice. Only such a wall can close a path. */
function loopColumns(settings: Settings, walls: Walls, l: number, side: Side): number {
  const middle = usedCorners(settings, walls, l + 1);
  const first = side === SOUTH ? middle : usedCorners(settings, walls, l) >> 1;
  const second = middle >> 1;
  if (settings.wallLength === 1) return first & second;
  const third = side === SOUTH ? middle >> 2 : usedCorners(settings, walls, l + 2) >> 1;
  return (first & second) | (first & third) | (second & third);
}

/** The corners on the line north of row `l` that the rim or a wall touches. */
function usedCorners({ rows, cols }: Settings, walls: Walls, l: number): number {
  if (l === 0 || l === rows) return (2 << cols) - 1;
  const south = walls[l - 1];
  return 1 | (1 << cols) | south | ((south | walls[rows + l - 1] | walls[rows + l]) << 1);
}

function explainMisfit(settings: Settings, walls: Walls, l: number, c: number, side: Side): Refusal {
  const { rows, cols, wallLength } = settings;
  const onLastRow = l === rows - 1;
  const onLastColumn = c === cols - 1;
  if (l < 0 || c < 0 || (side === SOUTH ? onLastRow : onLastColumn)) {
    return 'that side of the cell is the rim of the board, where no wall may stand';
  }
  if (wallLength === 1) return 'there is already a wall there';
  if (onLastRow || onLastColumn) return 'a wall is two cells long, and this one would stick out of the board';
  const taken = side === SOUTH ? (walls[l] >> c) & 3 : ((walls[rows + l] | walls[rows + l + 1]) >> c) & 1;
  return taken === 0 ? 'that wall would cross another' : 'that wall would overlap another';
}
