// A match whose strategies already have processes costs a tenth of one that starts them. So the matches of a
// round-robin are handed out in an order that keeps a worker among a few teams. Their seeds and results do not depend on it.

import { DEFAULT_LANGUAGE, sourceLanguages } from '../languages.ts';
import type { ContestSettings } from '../match/settings.ts';
import type { Matchup } from './formats/format.ts';
import { FORMATS } from './formats/index.ts';
import { FEW_ENTRIES } from './formats/round-robin.ts';
import type { FormatName } from './stages.ts';

/** A worker can keep the processes of about this many small strategies, even on a small machine. */
export const KEPT_ENTRIES = 30;
/** A larger field is split into groups, which leaves room for large strategies too. */
const LARGEST_WHOLE_FIELD = 24;
export const GROUP_SIZE = 6;

export interface Shape extends Pick<ContestSettings, 'seats' | 'languages'> {
  readonly format: FormatName;
  readonly entries: number;
}

/** An interpreter's process is too large for a small machine to keep two groups, so its matches are best left in a row. */
export function hasSmallProcesses(settings: Pick<Shape, 'languages'>): boolean {
  return sourceLanguages(settings).every((language) => language === DEFAULT_LANGUAGE);
}

export function isReordered(shape: Shape): boolean {
  const { format, seats, entries } = shape;
  return (
    FORMATS[format].meetsEveryone === true && seats === 2 && entries > FEW_ENTRIES && hasSmallProcesses(shape)
  );
}

/**
 * Gives the indexes of these tables in the order in which to play them. The groups play a round-robin of their own, so that
 * all entries still advance together. Neighbours have different entries, since two matches at once cannot share a process.
 */
export function playOrder(shape: Shape, matchups: readonly Matchup[]): number[] {
  if (!isReordered(shape)) return [...matchups.keys()];
  const groups = shape.entries > LARGEST_WHOLE_FIELD ? Math.ceil(shape.entries / GROUP_SIZE) : 1;
  const meetings = new Map<string, number>();
  const keys = matchups.map(({ seats }) => {
    const [a, b] = seats.toSorted((x, y) => x - y);
    const [first, second] = [a, b].map((entry) => Math.floor((entry * groups) / shape.entries));
    const meeting = meetings.get(`${a} ${b}`) ?? 0;
    meetings.set(`${a} ${b}`, meeting + 1);
    return { round: (first + second) % groups, first, meeting };
  });
  // The first pass, where everyone meets everyone from both seats, ends before the rest begins.
  const passOf = (index: number): number => Number(matchups[index].deal > 0 || keys[index].meeting > 1);
  return [...matchups.keys()].sort(
    (x, y) =>
      passOf(x) - passOf(y) ||
      keys[x].round - keys[y].round ||
      keys[x].first - keys[y].first ||
      keys[x].meeting - keys[y].meeting,
  );
}
