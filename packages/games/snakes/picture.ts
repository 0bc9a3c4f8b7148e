import type { Area, Artist, Shape } from 'joute/game';
import { box, disc, lettering, shrink, upTo } from '../drawing.ts';
import { FULL_HEALTH, MOVES, type Position, type Settings, type Snake, step } from './position.ts';

/** The height of the health bars, under the board. */
const FOOTER = 0.7;

const cellArea = (square: number, size: number): Area => ({
  x: square % size,
  y: size - 1 - Math.floor(square / size),
  width: 1,
  height: 1,
});

function drawSnake({ body }: Snake, seat: number, size: number): Shape[] {
  const paint = `seat-${seat}` as const;
  const cells = [...new Set(body)].map((square) => cellArea(square, size));
  // It narrows toward the tail. Each cell is joined to the one before it.
  const insetAt = (index: number): number => 0.12 + (0.16 * index) / cells.length;
  const joints = cells.slice(1).flatMap((cell, index): Shape[] => {
    const [before, inset] = [cells[index], insetAt(index + 1)];
    const [x, y] = [Math.min(cell.x, before.x), Math.min(cell.y, before.y)];
    const link =
      cell.y === before.y
        ? { x: x + 0.5, y: y + inset, width: 1, height: 1 - 2 * inset }
        : { x: x + inset, y: y + 0.5, width: 1 - 2 * inset, height: 1 };
    return [box(paint, link), disc(paint, shrink(cell, inset))];
  });
  return [
    ...joints,
    disc(paint, shrink(cells[0], 0.04)),
    disc('white', shrink(cells[0], 0.22)),
    lettering('black', String(seat), shrink(cells[0], 0.28)),
  ];
}

function drawHealth(snake: Snake | null, seat: number, width: number, y: number): Shape[] {
  const bar = { x: seat * width + 0.1, y, width: width - 0.2, height: 0.3 };
  return [
    box('cell', bar),
    box(`seat-${seat}`, { ...bar, width: (bar.width * (snake?.health ?? 0)) / FULL_HEALTH }),
  ];
}

const artist: Artist<Position, Settings> = {
  text({ food, snakes }, { size }) {
    const marks: string[] = upTo(size * size).map((square) => (food.includes(square) ? '*' : '.'));
    for (const [seat, snake] of snakes.entries()) {
      for (const square of snake?.body ?? [])
        marks[square] = square === snake?.body[0] ? String(seat) : 'abcdefgh'[seat];
    }
    const rows = upTo(size).map((row) => marks.slice((size - 1 - row) * size, (size - row) * size).join(' '));
    return [...rows, `Health: ${snakes.map((snake) => snake?.health ?? '-').join(', ')}`].join('\n');
  },

  picture: ({ food, snakes }, { size }) => ({
    width: size,
    height: size + FOOTER,
    shapes: [
      ...upTo(size * size).map((square) => box('cell', shrink(cellArea(square, size), 0.04))),
      ...food.map((square) => disc('prize', shrink(cellArea(square, size), 0.27))),
      ...snakes.flatMap((snake, seat) => (snake ? drawSnake(snake, seat, size) : [])),
      ...snakes.flatMap((snake, seat) => drawHealth(snake, seat, size / snakes.length, size + 0.25)),
    ],
  }),

  locate(move, { snakes }, { size }, seat) {
    const snake = snakes[seat];
    const square = snake && MOVES.includes(move) ? step(snake.body[0], move, size) : -1;
    return square < 0 ? [] : [cellArea(square, size)];
  },

  buttons: MOVES,

  gauge: {
    label: 'Length of each snake',
    read: ({ snakes }, _settings, seat) => snakes[seat]?.body.length ?? null,
  },
};

export default artist;
