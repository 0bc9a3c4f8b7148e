import type { Random } from 'joute/game';
import type { Cell } from './api.ts';
import { FULL_HEALTH, type Position, pick, type Snake } from './position.ts';

const FORM =
  'a position is JSON such as {"food":[[5,5]],"snakes":[{"body":[[1,1],[1,1],[1,1]],"health":100},…]}';

function begin(food: number[], snakes: (Snake | null)[]): Position {
  return { turn: 0, food, snakes, lasted: snakes.map(() => 0) };
}

/** Snakes start one cell in from the corners, or from the middles of the sides. Each has food beside it, and the centre has some. */
export function drawStart(size: number, seats: number, random: Random): Position {
  const [near, middle, far] = [1, (size - 1) >> 1, size - 2];
  const shuffled = (cells: Cell[]): Cell[] =>
    cells
      .map((cell) => ({ cell, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ cell }) => cell);
  const corners = shuffled([
    [near, near],
    [near, far],
    [far, near],
    [far, far],
  ]);
  const sides = shuffled([
    [near, middle],
    [middle, near],
    [middle, far],
    [far, middle],
  ]);
  const heads = (random() < 0.5 ? [...corners, ...sides] : [...sides, ...corners]).slice(0, seats);

  const food = [middle + middle * size];
  const isOutward = (to: number, from: number): boolean =>
    from !== middle && Math.abs(to - middle) > Math.abs(from - middle);
  const isRim = (line: number): boolean => line === 0 || line === size - 1;
  // A small board with many snakes would be too crowded with it.
  for (const [x, y] of seats > 4 && size < 11 ? [] : heads) {
    const diagonals: Cell[] = [
      [x - 1, y - 1],
      [x - 1, y + 1],
      [x + 1, y - 1],
      [x + 1, y + 1],
    ];
    const free = diagonals
      .filter(([a, b]) => (isOutward(a, x) || isOutward(b, y)) && !(isRim(a) && isRim(b)))
      .map(([a, b]) => a + b * size)
      .filter((square) => !food.includes(square));
    food.push(pick(free, random));
  }
  return begin(
    food,
    heads.map(([x, y]) => ({ body: Array(3).fill(x + y * size), health: FULL_HEALTH })),
  );
}

export function parseStart(text: string, size: number, seats: number): Position {
  let given: { food?: unknown; snakes?: unknown } | null;
  try {
    given = JSON.parse(text);
  } catch {
    throw new Error(FORM);
  }
  const squaresOf = (cells: unknown): number[] => {
    if (!Array.isArray(cells)) throw new Error(FORM);
    return cells.map((cell) => {
      const fits =
        Array.isArray(cell) &&
        cell.length === 2 &&
        cell.every((line) => Number.isInteger(line) && line >= 0 && line < size);
      if (!fits) throw new Error(`the cell ${JSON.stringify(cell)} is not on a board of size ${size}`);
      return cell[0] + cell[1] * size;
    });
  };
  if (!Array.isArray(given?.snakes)) throw new Error(FORM);
  if (given.snakes.length !== seats)
    throw new Error(`the position has ${given.snakes.length} snakes, and the match has ${seats} players`);
  const snakes = given.snakes.map((snake): Snake | null => {
    if (snake === null) return null;
    const { health } = snake;
    const body = squaresOf(snake.body);
    if (body.length === 0 || !Number.isInteger(health) || health < 1 || health > FULL_HEALTH)
      throw new Error('a snake needs a body, and a health from 1 to 100');
    return { body, health };
  });
  return begin([...new Set(squaresOf(given.food))], snakes);
}
