import type { Format } from './format.ts';
import { roundRobin } from './round-robin.ts';

/** By the name that a stage gives. */
export const FORMATS: Readonly<Record<string, Format>> = { 'round-robin': roundRobin };
