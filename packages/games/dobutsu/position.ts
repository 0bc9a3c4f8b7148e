import type { Outcome, Seat } from 'joute/game';
import type { Animal } from './api.ts';

/** The earlier positions, newest first. */
export interface Past {
  readonly key: string;
  readonly before: Past | null;
}

export interface Position {
  /** Twelve letters from 3a to 1d, rank by rank: a dot, or a piece, in upper case for seat 0. */
  readonly squares: string;
  /** Both hands in the same letters, sorted. */
  readonly hands: string;
  readonly toMove: Seat;
  /** Set by the move that wins. */
  readonly won: Outcome | null;
  readonly past: Past | null;
  /** How many times this very position has occurred, this time included. */
  readonly occurrence: number;
}

export const EMPTY = '.';
export const SQUARES = [...'abcd'].flatMap((rank) => [...'321'].map((file) => file + rank));
export const ANIMALS: Record<string, Animal> = {
  L: 'lion',
  G: 'giraffe',
  E: 'elephant',
  C: 'chick',
  H: 'hen',
};
export const DROPPABLE = ['C', 'E', 'G'];

export const START: Position = {
  squares: 'gle.c..C.ELG',
  hands: '',
  toMove: 0,
  won: null,
  past: null,
  occurrence: 1,
};

/** `null` for an empty square. */
export function ownerOf(letter: string): 0 | 1 | null {
  return letter === EMPTY ? null : letter < 'a' ? 0 : 1;
}

export function letterFor(seat: number, kind: string): string {
  return seat === 0 ? kind : kind.toLowerCase();
}

export function isFarRank(seat: Seat, square: number): boolean {
  return seat === 0 ? square < 3 : square >= 9;
}

export function keyOf({ squares, hands, toMove }: Pick<Position, 'squares' | 'hands' | 'toMove'>): string {
  return squares + hands + toMove;
}

export function countInHand({ hands }: Position, seat: Seat, kind: string): number {
  return hands.split(letterFor(seat, kind)).length - 1;
}

export function makeFen({ squares, hands, toMove }: Position): string {
  const ranks = [0, 3, 6, 9].map((first) =>
    squares.slice(first, first + 3).replace(/\.+/g, ({ length }) => String(length)),
  );
  return `${ranks.join('/').replaceAll('H', '+C').replaceAll('h', '+c')}[${hands}] ${toMove === 0 ? 'w' : 'b'}`;
}
