import type { Game, Random } from 'joute/game';
import { seatOf } from '../seat.ts';
import type { Board } from './api.ts';
import {
  FULL_HEALTH,
  MOVES,
  type Position,
  pick,
  type Settings,
  type Snake,
  step,
  toCell,
} from './position.ts';
import { drawStart, parseStart } from './start.ts';

/** A snake that starves or leaves the board is gone before the collisions, so nothing can hit it. */
function slither({ body, health }: Snake, move: string, food: readonly number[], size: number): Snake | null {
  const head = step(body[0], move, size);
  const moved = body.map((_, index) => (index === 0 ? head : body[index - 1]));
  if (food.includes(head)) return { body: [...moved, moved[moved.length - 1]], health: FULL_HEALTH };
  return head < 0 || health === 1 ? null : { body: moved, health: health - 1 };
}

function collides(snake: Snake, all: readonly (Snake | null)[]): boolean {
  const [head] = snake.body;
  return all.some(
    (other) =>
      other !== null &&
      (other.body.includes(head, 1) ||
        (other !== snake && other.body[0] === head && other.body.length >= snake.body.length)),
  );
}

/** New food never lands on a snake, or where a head could go next. */
function spawnFood(
  food: number[],
  snakes: Position['snakes'],
  { size, foodChance, minFood }: Settings,
  random: Random,
): number[] {
  const isLucky = 100 * random() < foodChance;
  const wanted = food.length < minFood ? minFood : food.length + Number(isLucky);
  if (wanted === food.length) return food;
  const isTaken = new Array<boolean>(size * size).fill(false);
  for (const square of food) isTaken[square] = true;
  for (const snake of snakes) {
    if (snake === null) continue;
    for (const square of snake.body) isTaken[square] = true;
    for (const move of MOVES) {
      const next = step(snake.body[0], move, size);
      if (next >= 0) isTaken[next] = true;
    }
  }
  const free: number[] = [];
  for (let square = 0; square < isTaken.length; square++) if (!isTaken[square]) free.push(square);
  while (food.length < wanted && free.length > 0)
    food.push(...free.splice(free.indexOf(pick(free, random)), 1));
  return food;
}

function alive({ snakes }: Position): number[] {
  const seats: number[] = [];
  for (let seat = 0; seat < snakes.length; seat++) if (snakes[seat] !== null) seats.push(seat);
  return seats;
}

const snakes: Game<Position, Board, Settings> = {
  id: 'snakes',
  name: 'Snakes',
  version: 1,
  maxTurns: 1000,
  seats: { min: 2, max: 8, default: 4 },
  hasChance: true,
  settings: {
    size: { label: 'Cells on each side', type: 'integer', default: 11, min: 7, max: 25 },
    foodChance: {
      label: 'Chance of new food each turn, in percent',
      type: 'integer',
      default: 15,
      min: 0,
      max: 100,
    },
    minFood: { label: 'Least food on the board', type: 'integer', default: 1, min: 0, max: 25 },
    position: { label: 'Starting position', type: 'text', default: '' },
  },
  positionSetting: 'position',
  openingTurns: 0,
  house: {
    Worm: { file: 'house/Worm.ts', kit: 'source' },
    Viper: { file: 'house/Viper.ts', kit: 'minified' },
    Cobra: { file: 'house/Cobra.ts', kit: 'nothing' },
  },
  checkOpponent: 'Worm',

  rules(settings, seats) {
    const { size, position: given } = settings;
    return {
      start: given === '' ? (random) => drawStart(size, seats, random) : parseStart(given, size, seats),
      toMove: alive,
      legalMoves: () => MOVES.slice(),

      playAll(position, moves, random) {
        const turn = position.turn + 1;
        const moved = position.snakes.map(
          (snake, seat) => snake && slither(snake, String(moves[seat]), position.food, size),
        );
        const left = position.food.filter((square) => !moved.some((snake) => snake?.body[0] === square));
        const survivors = moved.map((snake) => (snake && !collides(snake, moved) ? snake : null));
        return {
          turn,
          food: spawnFood(left, survivors, settings, random),
          snakes: survivors,
          lasted: position.lasted.map((last, seat) => (position.snakes[seat] ? turn : last)),
        };
      },

      forfeit: (position, seat) => ({
        ...position,
        snakes: position.snakes.map((snake, each) => (each === seat ? null : snake)),
      }),
      ranks: ({ turn, snakes, lasted }) => lasted.map((last, seat) => (snakes[seat] ? 0 : 1 + turn - last)),

      outcome(position) {
        const { length } = alive(position);
        return length > 1 ? null : { reason: length === 1 ? 'last-snake' : 'no-snake-left' };
      },

      boardKey: ({ food, snakes }) => ({ food, snakes }),
      board: (position) => ({
        size,
        food: () => position.food.map((square) => toCell(square, size)),
        snake(player) {
          const snake = position.snakes[seatOf(player, seats)];
          return snake && { body: snake.body.map((square) => toCell(square, size)), health: snake.health };
        },
      }),
    };
  },
};

export default snakes;
