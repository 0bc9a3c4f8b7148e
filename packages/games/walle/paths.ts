import { goalRow, rowOf, type Settings, type Walls } from './position.ts';
import { BLOCKED, EAST, NORTH, SOUTH, step, WEST } from './steps.ts';

/** The most rows or columns that a board may have. A row and its edge must fit in the bits of a small integer. */
export const MAX_SIDE = 25;

// These arrays are reused between calls, because strategies call these functions millions of times.
const reached = new Int32Array(MAX_SIDE);
const cameFrom = new Int16Array(MAX_SIDE * MAX_SIDE);
const frontier = new Int16Array(MAX_SIDE * MAX_SIDE);

/** Forward first, so that of several shortest paths the most direct-looking one is found. */
const SEARCH_ORDER = [
  [SOUTH, WEST, EAST, NORTH],
  [NORTH, EAST, WEST, SOUTH],
];
const UNSEEN = -1;

/** Whether the goal can be reached from `cell`. It floods a whole row at a time. */
export function hasPath(settings: Settings, walls: Walls, cell: number, seat: number): boolean {
  const { rows, cols } = settings;
  const goal = goalRow(settings, seat);
  const inner = (1 << (cols - 1)) - 1;
  for (let l = 0; l < rows; l++) reached[l] = 0;
  const start = rowOf(settings, cell);
  if (start === goal) return true;

  let direction = seat === 0 ? 1 : -1;
  for (let grew = true; grew; direction = -direction) {
    grew = false;
    for (let l = direction === 1 ? 0 : rows - 1; l >= 0 && l < rows; l += direction) {
      let row = reached[l];
      if (l === start) row |= 1 << (cell - start * cols);
      if (l > 0) row |= reached[l - 1] & ~walls[l - 1];
      if (l < rows - 1) row |= reached[l + 1] & ~walls[l];
      if (row === reached[l]) continue;
      if (l === goal) return true;
      reached[l] = spread(row, inner & ~walls[rows + l]);
      grew = true;
    }
  }
  return false;
}

/** Spreads the reached cells of one row sideways, through the east sides that are `open`. Both are bit masks. */
function spread(cells: number, open: number): number {
  let row = cells;
  for (;;) {
    const wider = row | ((row & open) << 1) | ((row >> 1) & open);
    if (wider === row) return row;
    row = wider;
  }
}

/** The length of `shortestPath`. It takes one step from all the reached cells of a row at a time, which is quicker. */
export function distance(settings: Settings, walls: Walls, cell: number, seat: number): number {
  const { rows, cols } = settings;
  const goal = goalRow(settings, seat);
  const inner = (1 << (cols - 1)) - 1;
  const start = rowOf(settings, cell);
  for (let l = 0; l < rows; l++) reached[l] = 0;
  reached[start] = 1 << (cell - start * cols);

  let steps = 0;
  for (; reached[goal] === 0; steps++) {
    if (steps === rows * cols) throw new Error(`Player ${seat} has no path to the goal`);
    const last = Math.min(rows - 1, start + steps + 1);
    let fromAbove = 0;
    for (let l = Math.max(0, start - steps - 1); l <= last; l++) {
      const row = reached[l];
      const open = inner & ~walls[rows + l];
      const fromBelow = l < last ? reached[l + 1] & ~walls[l] : 0;
      reached[l] = row | ((row & open) << 1) | ((row >> 1) & open) | fromAbove | fromBelow;
      fromAbove = row & ~walls[l];
    }
  }
  return steps;
}

/** The cells after `cell` on a shortest way to the goal. The rules guarantee that there is one. */
export function shortestPath(settings: Settings, walls: Walls, cell: number, seat: number): number[] {
  const goal = goalRow(settings, seat);
  const order = SEARCH_ORDER[seat];
  cameFrom.fill(UNSEEN, 0, settings.rows * settings.cols);
  cameFrom[cell] = cell;
  frontier[0] = cell;

  for (let head = 0, tail = 1; head < tail; head++) {
    const current = frontier[head];
    if (rowOf(settings, current) === goal) {
      const path: number[] = [];
      for (let back = current; back !== cell; back = cameFrom[back]) path.push(back);
      return path.reverse();
    }
    for (let index = 0; index < 4; index++) {
      const next = step(settings, walls, current, order[index]);
      if (next === BLOCKED || cameFrom[next] !== UNSEEN) continue;
      cameFrom[next] = current;
      frontier[tail++] = next;
    }
  }
  throw new Error(`Player ${seat} has no path to the goal`);
}
