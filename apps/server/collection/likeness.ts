import { type Fingerprint, MOST_RUNS } from '#sandbox/project/fingerprint.ts';

/** An entry is flagged to the organizer when its likeness is at least this. */
export const ALIKE = 0.8;

/** Returns the share of all their runs that both files have, from 0 to 1. */
export function likeness({ runs: a }: Fingerprint, { runs: b }: Fingerprint): number {
  // Past the end of a sample, it is not known which runs that file has.
  const last = Math.min(a[MOST_RUNS - 1] ?? Infinity, b[MOST_RUNS - 1] ?? Infinity);
  let [inA, inB, shared] = [0, 0, 0];
  while (inA < a.length && inB < b.length) {
    const own = a[inA];
    const other = b[inB];
    if (own <= other) inA++;
    if (own >= other) inB++;
    if (own === other) shared++;
  }
  while (a[inA] <= last) inA++;
  while (b[inB] <= last) inB++;
  return shared / (inA + inB - shared);
}
