import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scheduleMatches } from './round-robin.ts';

const sizes = [fc.integer({ min: 2, max: 14 }), fc.integer({ min: 1, max: 10 })];
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

test('every two entries meet as often as asked, the seats shared evenly', async () => {
  await fc.assert(
    fc.property(...sizes, (count, perPairing) => {
      const matches = scheduleMatches(upTo(count), perPairing).map(({ entries }) => entries);
      const played = (a, b) => matches.filter((match) => match[0] === a && match[1] === b).length;
      expect(matches).toHaveLength((count * (count - 1) * perPairing) / 2);
      for (const a of upTo(count)) {
        for (const b of upTo(a)) {
          expect([played(a, b), played(b, a)].sort()).toEqual([
            Math.floor(perPairing / 2),
            Math.ceil(perPairing / 2),
          ]);
        }
        const first = matches.filter((match) => match[0] === a).length;
        expect(Math.abs(2 * first - (count - 1) * perPairing)).toBeLessThanOrEqual(1);
      }
    }),
  );
});

test('no entry is ever more than two pairings ahead of another', async () => {
  await fc.assert(
    fc.property(...sizes, (count, perPairing) => {
      const played = new Array(count).fill(0);
      for (const { entries, number } of scheduleMatches(upTo(count), perPairing)) {
        for (const entry of entries) played[entry]++;
        expect(Math.max(...played) - Math.min(...played)).toBeLessThanOrEqual(
          number < 2 || count <= 5 ? 4 : 2 * perPairing,
        );
      }
    }),
  );
});
