import type { FormatName } from '../stages.ts';
import type { Format } from './format.ts';
import { gauntlet } from './gauntlet.ts';
import { knockout } from './knockout.ts';
import { rated } from './rated.ts';
import { roundRobin } from './round-robin.ts';
import { swiss } from './swiss.ts';

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  'round-robin': roundRobin,
  swiss,
  knockout,
  rated,
  gauntlet,
};

export function suitsSeats(name: FormatName, seats: number): boolean {
  return { any: true, two: seats === 2, 'two or more': seats >= 2 }[FORMATS[name].seats];
}
