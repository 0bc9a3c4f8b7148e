// The search that Tidy and Planner share. It takes the best move at its own turns, and the mean over the new tiles.
import type { State } from 'joute/2048';
import { type Cells, canSlide, MOVES, slide } from '../slide.ts';

const LOST = -1e7;

/** A grid is good if it has room, if its lines rise or fall steadily, and if equal tiles touch. */
function evaluate(cells: Cells): number {
  let worth = 0;
  for (let line = 0; line < 8; line++) {
    const [first, step] = line < 4 ? [4 * line, 1] : [line - 4, 4];
    let [rises, falls] = [0, 0];
    for (let place = 0, before = 0; place < 4; place++) {
      const level = Math.max(0, 31 - Math.clz32(cells[first + place * step]));
      worth += level === 0 ? 250 : (level === before ? 600 : 0) - 10 * level * level * level;
      const change = place === 0 ? 0 : level * level * level * level - before * before * before * before;
      if (change > 0) rises += change;
      else falls -= change;
      before = level;
    }
    worth -= 20 * Math.min(rises, falls);
  }
  return worth;
}

function afterSlide(cells: number[], depth: number): number {
  if (depth === 0) return evaluate(cells);
  let [sum, count] = [0, 0];
  for (let cell = 0; cell < 16; cell++) {
    if (cells[cell] !== 0) continue;
    // A 4 is rare enough to leave out.
    cells[cell] = 2;
    sum += bestMove(cells, depth).worth;
    cells[cell] = 0;
    count++;
  }
  return sum / count;
}

function bestMove(cells: Cells, depth: number): { move: string; worth: number } {
  const best = { move: '', worth: LOST };
  for (const move of MOVES) {
    if (!canSlide(cells, move)) continue;
    const worth = afterSlide(slide({ cells, score: 0 }, move).cells, depth - 1);
    if (best.move === '' || worth > best.worth) Object.assign(best, { move, worth });
  }
  return best;
}

/** `depth` counts its own moves. */
export function chooseMove(state: State, depth: number): string {
  return bestMove(state.board.grid().flat(), depth).move;
}
