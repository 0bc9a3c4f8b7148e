import type { Outcome, Refusal, Seat } from 'joute/game';
import {
  ANIMALS,
  CHICK,
  countInHand,
  DROPPABLE,
  EMPTY,
  HEN,
  isFarRank,
  isOwn,
  kindOf,
  LETTERS,
  LION,
  type Position,
  pieceOn,
  SECOND,
  SQUARES,
} from './position.ts';
import { isAttacked, reachOf } from './reach.ts';

export const SPELLING = /^(?:([123][a-d])([123][a-d])(\+?)|([CEG])\*([123][a-d]))$/;

/** A move is a number: its target, then its origin times 16, then PLUS. A drop's origin is IN_HAND plus a kind. */
const IN_HAND = 12;
const PLUS = 256;

/** Each move's text is made once, since a search lists the same moves again and again. */
const names = new Array<string>(2 * PLUS).fill('');
const numbers = new Map<string, number>();

function nameOf(from: number, to: number, hasPlus: boolean): string {
  const move = to + 16 * from + (hasPlus ? PLUS : 0);
  if (names[move] === '') {
    names[move] = (SQUARES[from] ?? `${LETTERS[from - IN_HAND]}*`) + SQUARES[to] + (hasPlus ? '+' : '');
    numbers.set(names[move], move);
  }
  return names[move];
}

function parse(text: string): number | undefined {
  const [, from, to, plus, dropped, target] = SPELLING.exec(text) ?? [];
  if (dropped !== undefined) return SQUARES.indexOf(target) + 16 * (IN_HAND + LETTERS.indexOf(dropped));
  return from === undefined
    ? undefined
    : SQUARES.indexOf(to) + 16 * SQUARES.indexOf(from) + (plus ? PLUS : 0);
}

const promotes = (piece: number, seat: Seat, to: number): boolean =>
  kindOf(piece) === CHICK && isFarRank(seat, to);
/** The lowest of the squares that have their bits set. */
const firstOf = (squares: number): number => 31 - Math.clz32(squares & -squares);

export function legalMoves(position: Position): string[] {
  const { toMove } = position;
  let own = 0;
  let empty = 0;
  for (let square = 0; square < 12; square++) {
    const piece = pieceOn(position, square);
    if (piece === EMPTY) empty |= 1 << square;
    else if (isOwn(piece, toMove)) own |= 1 << square;
  }
  const moves: string[] = [];
  for (let left = own; left !== 0; left &= left - 1) {
    const from = firstOf(left);
    const piece = pieceOn(position, from);
    for (let targets = reachOf(piece, from) & ~own; targets !== 0; targets &= targets - 1)
      moves.push(nameOf(from, firstOf(targets), promotes(piece, toMove, firstOf(targets))));
  }
  for (let kind = CHICK; kind <= DROPPABLE.length; kind++) {
    if (countInHand(position, toMove, kind) === 0) continue;
    for (let targets = empty; targets !== 0; targets &= targets - 1)
      moves.push(nameOf(IN_HAND + kind, firstOf(targets), false));
  }
  return moves;
}

export function play(position: Position, text: string): Position | Refusal {
  const move = numbers.get(text) ?? parse(text);
  if (move === undefined)
    return 'that is not a move. Write two squares, as in 2c2b, or a drop of C, E or G, as in C*2b. Files are 1 to 3 and ranks a to d';
  const from = (move >> 4) & 15;
  return from < IN_HAND
    ? step(position, from, move & 15, move >= PLUS)
    : drop(position, from - IN_HAND, move & 15);
}

/** Gives the half of the board that begins at square `first`, with that piece on that square if it is there. */
function put(half: number, first: number, square: number, piece: number): number {
  const shift = 4 * (square - first);
  return shift < 0 || shift >= 24 ? half : (half & ~(15 << shift)) | (piece << shift);
}

function drop(position: Position, kind: number, to: number): Position | Refusal {
  const { top, bottom, hands, toMove } = position;
  const piece = toMove * SECOND + kind;
  if (countInHand(position, toMove, kind) === 0) return `you have no ${ANIMALS[kind]} in hand`;
  if (pieceOn(position, to) !== EMPTY) return `a drop needs an empty square, and ${SQUARES[to]} is taken`;
  return follow(
    position,
    put(top, 0, to, piece),
    put(bottom, 6, to, piece),
    hands - (1 << (2 * piece)),
    null,
  );
}

function step(position: Position, from: number, to: number, hasPlus: boolean): Position | Refusal {
  const { hands, toMove } = position;
  const piece = pieceOn(position, from);
  const met = pieceOn(position, to);
  if (!isOwn(piece, toMove)) return `you have no piece on ${SQUARES[from]}`;
  if ((reachOf(piece, from) & (1 << to)) === 0)
    return `your ${ANIMALS[kindOf(piece)]} does not move that way`;
  if (isOwn(met, toMove)) return `your own piece stands on ${SQUARES[to]}`;
  if (promotes(piece, toMove, to) !== hasPlus) {
    return hasPlus
      ? 'only a chick that steps onto the far rank promotes, so leave out the +'
      : `a chick must promote on the far rank. Write ${SQUARES[from]}${SQUARES[to]}+`;
  }

  const arrived = hasPlus ? toMove * SECOND + HEN : piece;
  const top = put(put(position.top, 0, from, EMPTY), 0, to, arrived);
  const bottom = put(put(position.bottom, 6, from, EMPTY), 6, to, arrived);
  const captured = kindOf(met) === HEN ? CHICK : kindOf(met);
  if (captured === LION)
    return follow(position, top, bottom, hands, { winner: toMove, reason: 'lion-captured' });
  const isTry =
    kindOf(piece) === LION && isFarRank(toMove, to) && !isAttacked({ top, bottom }, to, 1 - toMove);
  const held = captured === EMPTY ? hands : hands + (1 << (2 * (toMove * SECOND + captured)));
  return follow(position, top, bottom, held, isTry ? { winner: toMove, reason: 'try' } : null);
}

function follow(
  position: Position,
  top: number,
  bottom: number,
  hands: number,
  won: Outcome | null,
): Position {
  let occurrence = 1;
  // Only every other position had the same seat to move.
  for (let earlier = position.past; earlier !== null; earlier = earlier.before?.before ?? null)
    if (earlier.top === top && earlier.bottom === bottom && earlier.hands === hands) occurrence++;
  const past = { top: position.top, bottom: position.bottom, hands: position.hands, before: position.past };
  return { top, bottom, hands, toMove: 1 - position.toMove, won, occurrence, past };
}

/** A player can be left with no move, when their own pieces block each other against the far rank. */
export function canMove(position: Position): boolean {
  const { toMove } = position;
  for (let from = 0; from < 12; from++) {
    const piece = pieceOn(position, from);
    if (!isOwn(piece, toMove)) continue;
    for (let targets = reachOf(piece, from); targets !== 0; targets &= targets - 1)
      if (!isOwn(pieceOn(position, firstOf(targets)), toMove)) return true;
  }
  return DROPPABLE.some((kind) => countInHand(position, toMove, kind) > 0);
}
