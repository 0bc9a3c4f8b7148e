/** The 16 cells, row by row from the top, with 0 for an empty one. */
export type Cells = readonly number[];

export interface Position {
  readonly cells: Cells;
  readonly score: number;
}

/** For each move: the first cell that tiles slide toward, the step back along its line, and the step to the next line. */
const LINES = new Map([
  ['up', [0, 4, 1]],
  ['down', [12, -4, 1]],
  ['left', [0, 1, 4]],
  ['right', [3, -1, 4]],
]);

export const MOVES = [...LINES.keys()];

export function canSlide(cells: Cells, move: string): boolean {
  const [first, back, across] = LINES.get(move) as number[];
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
  const [first, back, across] = LINES.get(move) as number[];
  const next = { cells: new Array<number>(16).fill(0), score };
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
