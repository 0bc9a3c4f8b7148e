// Fights for ground. It takes the move that leaves it the most squares, if its nearest rival answers as well as it can.
import type { State } from 'joute/snakes';
import { toCell } from '../position.ts';
import { arrivals, FAR, type Ground, openMoves, readGround } from './ground.ts';

const DEAD = -1e6;
const DEPTH = 2;

function evaluate(state: State, ground: Ground): number {
  const { bodies, food } = ground;
  const own = bodies[state.idInParty];
  const rivals = bodies.filter((body) => body !== own && body.length > 0);
  const mine = arrivals(ground, own[0], 0);
  const theirs = rivals.map((body) => arrivals(ground, body[0], 0));
  // Of two heads that reach a square together, the longer takes it.
  const isMine = (square: number): boolean =>
    mine[square] < FAR &&
    theirs.every((turns, at) => mine[square] < turns[square] + Number(own.length > rivals[at].length));
  const owned = mine.reduce((count, _, square) => count + Number(isMine(square)), 0);
  const toFood = Math.min(30, ...food.map((square) => mine[square] + (isMine(square) ? 0 : 10)));
  const health = state.board.snake(state.idInParty)?.health ?? 0;
  const lead = own.length - Math.max(...rivals.map(({ length }) => length));
  const hunger = health < 30 ? 6 : lead < 3 ? 2 : 0.2;
  return (
    owned -
    20 * Math.max(0, own.length - owned) +
    30 * Math.min(3, lead) -
    hunger * toFood -
    100 * rivals.length
  );
}

function search(state: State, depth: number): { move: string; worth: number } {
  const ground = readGround(state);
  const { bodies, size } = ground;
  const me = state.idInParty;
  if (bodies[me].length === 0) return { move: 'up', worth: DEAD * (1 + depth) };
  if (state.outcome() !== null) return { move: 'up', worth: -DEAD };
  if (depth === 0 || (depth < DEPTH && state.timeLeftMs() < 15))
    return { move: 'up', worth: evaluate(state, ground) };

  const [x, y] = toCell(bodies[me][0], size);
  const distanceTo = (seat: number): number => {
    const [a, b] = toCell(bodies[seat][0], size);
    return Math.abs(a - x) + Math.abs(b - y);
  };
  const rivals = [...bodies.keys()]
    .filter((seat) => seat !== me && bodies[seat].length > 0)
    .sort((a, b) => distanceTo(a) - distanceTo(b));
  const options = bodies.map((body, seat) => (body.length > 0 ? openMoves(ground, seat) : []));
  const usual = options.map((moves) => moves[0] ?? 'up');
  const replies = rivals
    .filter((seat, at) => at === 0 || distanceTo(seat) <= 2)
    .flatMap((seat) =>
      (options[seat].length > 0 ? options[seat] : ['up']).map((move) => usual.with(seat, move)),
    );

  let best = { move: 'up', worth: DEAD * (1 + depth) };
  for (const move of options[me]) {
    let worst = Infinity;
    for (const moves of replies) {
      worst = Math.min(worst, search(state.playAll(moves.with(me, move)), depth - 1).worth);
      if (worst <= best.worth) break;
    }
    if (worst > best.worth) best = { move, worth: worst };
  }
  return best;
}

export function decidePlay(state: State): string {
  return search(state, DEPTH).move;
}
