import type { Artist, Shape } from 'joute/game';
import { box, lettering, shrink } from '../drawing.ts';
import { MOVES, type Position } from './slide.ts';

/** The score stands above the grid. */
const HEADER = 0.6;

function drawTile(tile: number, cell: number): Shape[] {
  const area = shrink({ x: cell % 4, y: HEADER + Math.floor(cell / 4), width: 1, height: 1 }, 0.04);
  if (tile === 0) return [box('cell', area)];
  const text = String(tile);
  const height = Math.min(0.44, 1.15 / text.length);
  return [
    box(`level-${Math.min(12, Math.log2(tile))}`, area),
    lettering('black', text, shrink(area, (area.height - height) / 2)),
  ];
}

const artist: Artist<Position, object> = {
  text({ cells, score }) {
    const rows = [0, 4, 8, 12].map((first) =>
      cells
        .slice(first, first + 4)
        .map((tile) => String(tile || '.').padStart(6))
        .join(''),
    );
    return [...rows, `Score: ${score}`].join('\n');
  },

  picture: ({ cells, score }) => ({
    width: 4,
    height: HEADER + 4,
    shapes: [
      lettering('wall', String(score), { x: 0, y: 0.06, width: 4, height: 0.42 }),
      ...cells.flatMap(drawTile),
    ],
  }),

  locate: () => [],
  buttons: MOVES,
  gauge: { label: 'Score', read: ({ score }) => score },
};

export default artist;
