// What Viper and Cobra read from a board. A square is `x + y * size`.
import type { State } from 'joute/snakes';
import { MOVES, step } from '../position.ts';

export interface Ground {
  readonly size: number;
  readonly food: number[];
  /** By seat. A snake that is out has an empty one. */
  readonly bodies: number[][];
  /** In how many turns each square will be free, if no snake eats. */
  readonly freeIn: Uint16Array;
}

export function readGround({ board, seats }: State): Ground {
  const { size } = board;
  const bodies = Array.from(
    { length: seats },
    (_, seat) => board.snake(seat)?.body.map(([x, y]) => x + y * size) ?? [],
  );
  const freeIn = new Uint16Array(size * size);
  for (const body of bodies)
    for (let index = body.length - 1; index >= 0; index--) freeIn[body[index]] = body.length - index;
  return { size, food: board.food().map(([x, y]) => x + y * size), bodies, freeIn };
}

/** The moves that hit neither the rim nor a body. */
export function openMoves({ size, bodies, freeIn }: Ground, seat: number): string[] {
  return MOVES.filter((move) => freeIn[step(bodies[seat][0], move, size)] <= 1);
}

export const FAR = 999;

/** The turn on which a head that is at `start` on turn `turn` can reach each square, or FAR. */
export function arrivals({ size, freeIn }: Ground, start: number, turn: number): Uint16Array {
  const turns = new Uint16Array(size * size).fill(FAR);
  turns[start] = turn;
  const queue = [start];
  for (const square of queue) {
    for (const move of MOVES) {
      const next = step(square, move, size);
      if (next < 0 || turns[next] < FAR || freeIn[next] > turns[square] + 1) continue;
      turns[next] = turns[square] + 1;
      queue.push(next);
    }
  }
  return turns;
}
