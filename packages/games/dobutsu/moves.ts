import type { Outcome, Refusal, Seat } from 'joute/game';
import {
  ANIMALS,
  DROPPABLE,
  EMPTY,
  isFarRank,
  keyOf,
  letterFor,
  ownerOf,
  type Position,
  SQUARES,
} from './position.ts';
import { isAttacked, REACH } from './reach.ts';

export const SPELLING = /^(?:([123][a-d])([123][a-d])(\+?)|([CEG])\*([123][a-d]))$/;

const promotes = (letter: string, seat: Seat, to: number): boolean =>
  letter === letterFor(seat, 'C') && isFarRank(seat, to);
const put = (squares: string, at: number, letter: string): string =>
  squares.slice(0, at) + letter + squares.slice(at + 1);

export function legalMoves({ squares, hands, toMove }: Position): string[] {
  const moves: string[] = [];
  for (let from = 0; from < squares.length; from++) {
    const letter = squares[from];
    if (ownerOf(letter) !== toMove) continue;
    for (const to of REACH[letter][from]) {
      if (ownerOf(squares[to]) !== toMove)
        moves.push(SQUARES[from] + SQUARES[to] + (promotes(letter, toMove, to) ? '+' : ''));
    }
  }
  for (const kind of DROPPABLE) {
    if (!hands.includes(letterFor(toMove, kind))) continue;
    for (let to = 0; to < squares.length; to++)
      if (squares[to] === EMPTY) moves.push(`${kind}*${SQUARES[to]}`);
  }
  return moves;
}

export function play(position: Position, move: string): Position | Refusal {
  const parts = SPELLING.exec(move);
  if (parts === null) {
    return 'that is not a move. Write two squares, as in 2c2b, or a drop of C, E or G, as in C*2b. Files are 1 to 3 and ranks a to d';
  }
  const [, from, to, plus, dropped, target] = parts;
  return dropped === undefined
    ? step(position, SQUARES.indexOf(from), SQUARES.indexOf(to), plus === '+')
    : drop(position, dropped, SQUARES.indexOf(target));
}

function drop(position: Position, kind: string, to: number): Position | Refusal {
  const { squares, hands, toMove } = position;
  const letter = letterFor(toMove, kind);
  if (!hands.includes(letter)) return `you have no ${ANIMALS[kind]} in hand`;
  if (squares[to] !== EMPTY) return `a drop needs an empty square, and ${SQUARES[to]} is taken`;
  return follow(position, put(squares, to, letter), hands.replace(letter, ''), null);
}

function step(position: Position, from: number, to: number, hasPlus: boolean): Position | Refusal {
  const { squares, hands, toMove } = position;
  const letter = squares[from];
  const kind = letter.toUpperCase();
  if (ownerOf(letter) !== toMove) return `you have no piece on ${SQUARES[from]}`;
  if (!REACH[letter][from].includes(to)) return `your ${ANIMALS[kind]} does not move that way`;
  if (ownerOf(squares[to]) === toMove) return `your own piece stands on ${SQUARES[to]}`;
  if (promotes(letter, toMove, to) !== hasPlus) {
    return hasPlus
      ? 'only a chick that steps onto the far rank promotes, so leave out the +'
      : `a chick must promote on the far rank. Write ${SQUARES[from]}${SQUARES[to]}+`;
  }

  const after = put(put(squares, from, EMPTY), to, hasPlus ? letterFor(toMove, 'H') : letter);
  const captured = squares[to].toUpperCase().replace('H', 'C');
  if (captured === 'L') return follow(position, after, hands, { winner: toMove, reason: 'lion-captured' });
  const isTry = kind === 'L' && isFarRank(toMove, to) && !isAttacked(after, to, 1 - toMove);
  const held = captured === EMPTY ? hands : [...hands, letterFor(toMove, captured)].sort().join('');
  return follow(position, after, held, isTry ? { winner: toMove, reason: 'try' } : null);
}

function follow(position: Position, squares: string, hands: string, won: Outcome | null): Position {
  const toMove = position.toMove === 0 ? 1 : 0;
  const past = { key: keyOf(position), before: position.past };
  const key = keyOf({ squares, hands, toMove });
  let occurrence = 1;
  for (let earlier = position.past; earlier !== null; earlier = earlier.before)
    if (earlier.key === key) occurrence++;
  return { squares, hands, toMove, won, past, occurrence };
}

/** A player can be left with no move, when their own pieces block each other against the far rank. */
export function canMove({ squares, hands, toMove }: Position): boolean {
  const canStep = (_: string, from: number): boolean =>
    ownerOf(squares[from]) === toMove &&
    REACH[squares[from]][from].some((to) => ownerOf(squares[to]) !== toMove);
  return SQUARES.some(canStep) || DROPPABLE.some((kind) => hands.includes(letterFor(toMove, kind)));
}
