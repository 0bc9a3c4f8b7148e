import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countDeals, listMatchups } from './round-robin.ts';

const sizes = fc.record({
  seats: fc.constantFrom(1, 3, 4, 5, 6, 7, 8),
  more: fc.nat(25),
  matchesPerPairing: fc.integer({ min: 1, max: 12 }),
});

test('every entry plays every deal once from each seat, and never against itself', () => {
  fc.assert(
    fc.property(sizes, fc.nat(), (size, seed) => {
      const entries = size.seats + size.more;
      const tables = listMatchups(entries, size, seed);
      const sittings = new Set(
        tables.flatMap(({ seats, deal }) => seats.map((entry, seat) => `${entry} ${seat} ${deal}`)),
      );
      expect([tables.length, sittings.size]).toEqual([
        entries * countDeals(entries, size),
        tables.length * size.seats,
      ]);
      expect(tables.every(({ seats }) => new Set(seats).size === size.seats)).toBe(true);
    }),
  );
});

test('entries meet as often as asked on average, and each two within three matches of that mean', () => {
  fc.assert(
    fc.property(
      sizes.filter(({ seats }) => seats > 1),
      fc.nat(),
      (size, seed) => {
        const entries = size.seats + size.more;
        const meetings = Array.from({ length: entries }, (_, entry) => Array(entry).fill(0));
        for (const { seats } of listMatchups(entries, size, seed))
          for (const a of seats) for (const b of seats) if (b < a) meetings[a][b]++;
        const counts = meetings.flat();
        const mean = counts.reduce((sum, count) => sum + count) / counts.length;
        expect(mean).toBeGreaterThanOrEqual(size.matchesPerPairing);
        expect(Math.max(...counts.map((count) => Math.abs(count - mean)))).toBeLessThanOrEqual(3);
      },
    ),
  );
});

test('a seed keeps its tables, since archives are verified against them', () => {
  expect(
    listMatchups(5, { seats: 3, matchesPerPairing: 3 }, 1)
      .map(({ seats }) => seats.join(''))
      .join(' '),
  ).toMatchInlineSnapshot(`"301 043 420 214 132 134 302 041 423 210"`);
});
