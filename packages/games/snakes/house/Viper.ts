// Heads for food, but keeps out of dead ends and away from the heads that it would lose to.
import type { State } from 'joute/snakes';
import { MOVES, step } from '../position.ts';
import { arrivals, FAR, openMoves, readGround } from './ground.ts';

export function decidePlay(state: State): string {
  const ground = readGround(state);
  const { size, bodies, food } = ground;
  const own = bodies[state.idInParty];
  const threatened = bodies
    .filter((body) => body !== own && body.length >= own.length)
    .flatMap(([head]) => MOVES.map((move) => step(head, move, size)));

  const costs = openMoves(ground, state.idInParty).map((move) => {
    const square = step(own[0], move, size);
    const turns = arrivals(ground, square, 1);
    const lackOfRoom = Math.max(0, own.length - turns.filter((turn) => turn < FAR).length);
    const toFood = Math.min(50, ...food.map((each) => turns[each]));
    return {
      move,
      cost: 1000 * lackOfRoom + 500 * Number(threatened.includes(square)) + toFood + Math.random(),
    };
  });
  return costs.sort((a, b) => a.cost - b.cost)[0]?.move ?? 'up';
}
