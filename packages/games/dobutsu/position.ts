import type { Outcome, Seat } from 'joute/game';
import type { Animal } from './api.ts';

/** A square is a number from 0, which is 3a, to 11, which is 1d. A piece is a kind, plus SECOND if it is seat 1's. */
export interface Position {
  /** Squares 0 to 5 and 6 to 11, with four bits for each. Whole numbers are quick to copy and to compare. */
  readonly top: number;
  readonly bottom: number;
  /** Two bits count each piece in hand, at twice the piece's number. */
  readonly hands: number;
  readonly toMove: Seat;
  /** Set by the move that wins. */
  readonly won: Outcome | null;
  /** How many times this very position has occurred, this time included. */
  readonly occurrence: number;
  readonly past: Past | null;
}

/** The earlier positions, newest first. */
export interface Past {
  readonly top: number;
  readonly bottom: number;
  readonly hands: number;
  readonly before: Past | null;
}

export const EMPTY = 0;
export const CHICK = 1;
const ELEPHANT = 2;
const GIRAFFE = 3;
export const LION = 4;
export const HEN = 5;
export const SECOND = 8;
export const DROPPABLE = [CHICK, ELEPHANT, GIRAFFE];

/** By a piece's number, and by a kind's. */
export const LETTERS = '.CEGLH...ceglh';
export const ANIMALS = [null, 'chick', 'elephant', 'giraffe', 'lion', 'hen'] as Animal[];
export const SQUARES = [...'abcd'].flatMap((rank) => [...'321'].map((file) => file + rank));

export const kindOf = (piece: number): number => piece & 7;
export const isOwn = (piece: number, seat: Seat): boolean => piece !== EMPTY && piece >> 3 === seat;
export const isFarRank = (seat: Seat, square: number): boolean => (seat === 0 ? square < 3 : square >= 9);

export function pieceOn({ top, bottom }: Pick<Position, 'top' | 'bottom'>, square: number): number {
  return (square < 6 ? top >> (4 * square) : bottom >> (4 * square - 24)) & 15;
}

export function countInHand({ hands }: Position, seat: Seat, kind: number): number {
  return (hands >> (2 * (seat * SECOND + kind))) & 3;
}

/** `squares` has twelve of LETTERS, and `held` has one for each piece in hand. Seat 0 is to move. */
export function positionOf(squares: string, held = ''): Position {
  const sum = (letters: string, worth: (piece: number, index: number) => number): number =>
    [...letters].reduce((total, letter, index) => total + worth(LETTERS.indexOf(letter), index), 0);
  const [top, bottom] = [0, 6].map((first) =>
    sum(squares.slice(first, first + 6), (piece, index) => piece << (4 * index)),
  );
  return {
    top,
    bottom,
    hands: sum(held, (piece) => 1 << (2 * piece)),
    toMove: 0,
    won: null,
    occurrence: 1,
    past: null,
  };
}

export function lettersOf(position: Position): string {
  return SQUARES.map((_, square) => LETTERS[pieceOn(position, square)]).join('');
}

export function lettersInHand(position: Position, seat: Seat): string {
  return DROPPABLE.map((kind) =>
    LETTERS[seat * SECOND + kind].repeat(countInHand(position, seat, kind)),
  ).join('');
}

export function makeFen(position: Position): string {
  const letters = lettersOf(position);
  const ranks = [0, 3, 6, 9].map((first) =>
    letters.slice(first, first + 3).replace(/\.+/g, ({ length }) => String(length)),
  );
  const hands = lettersInHand(position, 0) + lettersInHand(position, 1);
  return `${ranks.join('/').replaceAll('H', '+C').replaceAll('h', '+c')}[${hands}] ${position.toMove === 0 ? 'w' : 'b'}`;
}
