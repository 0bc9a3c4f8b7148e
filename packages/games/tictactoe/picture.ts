import type { Area, Artist, Shape } from 'joute/game';
import { box, lettering, shrink } from '../drawing.ts';
import type { Position, Settings } from './game.ts';

const cellArea = (cell: number): Area =>
  shrink({ x: cell % 3, y: Math.floor(cell / 3), width: 1, height: 1 }, 0.04);

const artist: Artist<Position, Settings> = {
  text: ({ cells }) =>
    [0, 3, 6].map((first) => ` ${[...cells.slice(first, first + 3)].join(' | ')}`).join('\n---+---+---\n'),

  picture: ({ cells }) => ({
    width: 3,
    height: 3,
    shapes: [...cells].flatMap((mark, cell): Shape[] => [
      box('cell', cellArea(cell)),
      mark === '.'
        ? lettering('ink', String(cell), shrink(cellArea(cell), 0.38))
        : lettering(mark === 'X' ? 'seat-0' : 'seat-1', mark, shrink(cellArea(cell), 0.1)),
    ]),
  }),

  locate: (move) => (/^[0-8]$/.test(move) ? [cellArea(Number(move))] : []),
};

export default artist;
