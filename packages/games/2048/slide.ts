/** The 16 cells, row by row from the top, with 0 for an empty one. */
export type Cells = readonly number[];

export interface Position {
  readonly cells: Cells;
  readonly score: number;
}

export const MOVES = ['up', 'down', 'left', 'right'];

/** For each move: the first cell that tiles slide toward, the step back along its line, and the step to the next line. */
const LINES = [
  { first: 0, back: 4, across: 1 },
  { first: 12, back: -4, across: 1 },
  { first: 0, back: 1, across: 4 },
  { first: 3, back: -1, across: 4 },
];

const NO_TILES = Array.from({ length: 16 }, () => 0);

export function canSlide(cells: Cells, move: string): boolean {
  const { first, back, across } = LINES[MOVES.indexOf(move)];
  for (let line = 0; line < 4; line++) {
    for (let place = 0, cell = first + line * across; place < 3; place++, cell += back) {
      const behind = cells[cell + back];
      if (behind !== 0 && (cells[cell] === 0 || cells[cell] === behind)) return true;
    }
  }
  return false;
}

/** Slides and merges the tiles, and adds no new one. A tile that a merge has made does not merge again. */
export function slide({ cells, score }: Position, move: string): { cells: number[]; score: number } {
  const { first, back, across } = LINES[MOVES.indexOf(move)];
  const next = { cells: NO_TILES.slice(), score };
  for (let line = 0; line < 4; line++) {
    const start = first + line * across;
    for (let place = 0, to = start, open = 0; place < 4; place++) {
      const tile = cells[start + place * back];
      if (tile === 0) continue;
      if (tile === open) {
        next.cells[to - back] = 2 * tile;
        next.score += 2 * tile;
        open = 0;
      } else {
        next.cells[to] = tile;
        to += back;
        open = tile;
      }
    }
  }
  return next;
}
