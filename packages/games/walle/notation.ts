import type { Refusal } from 'joute/game';
import { isOnBoard, type Settings } from './position.ts';

export interface Move {
  /** Place the pawn, move it, or build. */
  readonly kind: 'i' | 'd' | 'b';
  readonly l: number;
  readonly c: number;
  /** The side of the cell, for a wall. */
  readonly direction: number;
}

/** In the order of the directions' numbers. */
export const ORIENTATIONS = ['N', 'S', 'W', 'E'];

const SPELLING = /^(?:([id]),(0|[1-9]\d*),(0|[1-9]\d*)|b,(0|[1-9]\d*),(0|[1-9]\d*),([NSWE]))$/;

export function parseMove(settings: Settings, text: string): Move | Refusal {
  const parts = SPELLING.exec(text);
  if (parts === null) return explainSpelling(settings, text);
  const l = Number(parts[2] ?? parts[4]);
  const c = Number(parts[3] ?? parts[5]);
  if (!isOnBoard(settings, l, c)) return offBoard(settings);
  return { kind: (parts[1] ?? 'b') as Move['kind'], l, c, direction: ORIENTATIONS.indexOf(parts[6]) };
}

function offBoard({ rows, cols }: Settings): Refusal {
  return `that cell is off the board: rows go from 0 to ${rows - 1} and columns from 0 to ${cols - 1}`;
}

function explainSpelling(settings: Settings, text: string): Refusal {
  const tight = text.replace(/\s/g, '');
  const cased = tight.slice(0, 1).toLowerCase() + tight.slice(1).toUpperCase();
  const mended = cased.replace(/\b0+(?=\d)/g, '');
  if (SPELLING.test(mended)) {
    const faults = [
      tight !== text && 'a move has no spaces or line breaks',
      cased !== tight && 'the first letter is lower case and a side (N, S, W, E) is upper case',
      mended !== cased && 'a number has no leading zero',
    ];
    return `${faults.filter(Boolean).join(', and ')}. Write ${mended}`;
  }
  if (/^[idb],(-\d+,-?\d+|\d+,-\d+)/.test(text)) return offBoard(settings);
  const hole = /undefined|NaN|null/.exec(text);
  if (hole !== null) return `a value in your move is ${hole[0]}: check the variables that you built it from`;
  const placing = settings.placement ? 'i,row,column to place your pawn, ' : '';
  return `that is not a move. Write ${placing}d,row,column to move your pawn, or b,row,column,N (or S, W, E) to build a wall`;
}
