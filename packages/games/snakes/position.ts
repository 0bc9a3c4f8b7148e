import type { Random } from 'joute/game';
import type { Cell } from './api.ts';

/** A square is `x + y * size`. */
export interface Snake {
  readonly body: readonly number[];
  readonly health: number;
}

export interface Position {
  readonly turn: number;
  readonly food: readonly number[];
  readonly snakes: readonly (Snake | null)[];
  /** For each seat, the last turn in which its snake moved. */
  readonly lasted: readonly number[];
}

export interface Settings {
  readonly size: number;
  readonly foodChance: number;
  readonly minFood: number;
  readonly position: string;
}

export const FULL_HEALTH = 100;
export const MOVES = ['up', 'down', 'left', 'right'];

export const toCell = (square: number, size: number): Cell => [square % size, Math.floor(square / size)];

/** Gives -1 past the rim. */
export function step(square: number, move: string, size: number): number {
  const x = (square % size) + Number(move === 'right') - Number(move === 'left');
  const y = Math.floor(square / size) + Number(move === 'up') - Number(move === 'down');
  return x < 0 || y < 0 || x >= size || y >= size ? -1 : x + y * size;
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[Math.floor(random() * items.length)];
}
