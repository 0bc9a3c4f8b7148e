// Who meets whom in a round of a Swiss. `order` is the standings so far, and `isNew` says whether two have yet to meet.
import { lookUp } from '../../ids.ts';
import { pairingAt } from './round-robin.ts';

/** The opponent of the entry that sits a round out. */
export const BYE = -1;
export type Pair = readonly [number, number];

/**
 * The lowest entry that has had no bye gets one. Then each entry, from the top, meets the next that is new to it.
 * If two are left that have met, they swap opponents with the lowest pair that allows it. There always is one, while
 * each entry has yet to meet half of the field.
 */
export function pairNeighbours(order: readonly number[], isNew: (a: number, b: number) => boolean): Pair[] {
  const pairs: Pair[] = [];
  const resting = order.length % 2 === 1 ? order.findLast((entry) => isNew(entry, BYE)) : undefined;
  if (resting !== undefined) pairs.push([resting, BYE]);
  const waiting = order.filter((entry) => entry !== resting);
  const stranded: number[] = [];
  for (let entry = waiting.shift(); entry !== undefined; entry = waiting.shift()) {
    const own = entry;
    const at = waiting.findIndex((other) => isNew(own, other));
    if (at < 0) stranded.push(entry);
    else pairs.push([entry, waiting.splice(at, 1)[0]]);
  }
  while (stranded.length > 0) {
    const [a, b] = stranded.splice(0, 2);
    const fits = ([x, y]: Pair): boolean => isNew(a, x) && isNew(b, y);
    const at = pairs.findLastIndex(([x, y]) => fits([x, y]) || fits([y, x]));
    const [x, y] = fits(pairs[at]) ? pairs[at] : pairs[at].toReversed();
    pairs.splice(at, 1, [a, x], [b, y]);
  }
  return pairs;
}

/** How many opponents one search may look at. It is a count and not a time, so that every machine pairs alike. */
const SEARCH_STEPS = 300_000;

/**
 * Past half of the field, free pairing can reach a round that cannot be paired. So this takes the best pairs after which
 * the other rounds can still be found. It gives `null` if the field is too large to search.
 */
export function pairLookingAhead(
  order: readonly number[],
  isNew: (a: number, b: number) => boolean,
  roundsAfter: number,
): Pair[] | null {
  const withBye = (entries: readonly number[]): number[] =>
    entries.length % 2 === 1 ? [BYE, ...entries] : [...entries];
  // Later rounds are searched in an order that no result changes, so the next round can always find them again.
  const fixed = withBye(order.toSorted((a, b) => a - b));
  const planned = new Set<number>();
  const keyOf = ([a, b]: Pair): number => (Math.min(a, b) + 1) * fixed.length + Math.max(a, b);
  let stepsLeft = 0;

  /** Every way to pair these entries, best first: the bye goes to the lowest, and each entry meets the next. */
  function* rounds([first, ...others]: readonly number[]): Generator<Pair[]> {
    if (first === undefined) return yield [];
    stepsLeft -= others.length;
    for (const other of first === BYE ? others.toReversed() : others) {
      if (stepsLeft < 0) return;
      if (!isNew(first, other) || planned.has(keyOf([first, other]))) continue;
      for (const rest of rounds(others.filter((entry) => entry !== other))) yield [[first, other], ...rest];
    }
  }

  function search(entries: readonly number[], after: number): Pair[] | null {
    for (const pairs of rounds(entries)) {
      for (const pair of pairs) planned.add(keyOf(pair));
      const canFinish = after === 0 || search(fixed, after - 1) !== null;
      for (const pair of pairs) planned.delete(keyOf(pair));
      if (canFinish) return pairs;
    }
    return null;
  }

  for (const entries of [withBye(order), fixed]) {
    stepsLeft = SEARCH_STEPS;
    const pairs = search(entries, roundsAfter);
    if (pairs !== null) return pairs;
  }
  return null;
}

/** A long Swiss that cannot be searched takes its rounds from a round-robin: each time, the one whose opponents are closest. */
export function chooseFromCircle(order: readonly number[], isNew: (a: number, b: number) => boolean): Pair[] {
  const perRound = Math.floor(order.length / 2);
  const places = new Map(order.map((entry, place) => [entry, place]));
  const spread = (pairs: Pair[]): number =>
    pairs.reduce((sum, [a, b]) => sum + (lookUp(places, a) - lookUp(places, b)) ** 2, 0);
  return Array.from({ length: order.length - 1 + (order.length % 2) }, (_, round) =>
    Array.from({ length: perRound }, (_, at): Pair => pairingAt(order.length, round * perRound + at)),
  )
    .filter(([[a, b]]) => isNew(a, b))
    .reduce((best, pairs) => (spread(pairs) < spread(best) ? pairs : best));
}
