import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listMatchups } from './round-robin.ts';

const sizes = [fc.integer({ min: 2, max: 14 }), fc.integer({ min: 1, max: 10 })];
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

test('every two entries meet as often as asked, the seats shared evenly', async () => {
  await fc.assert(
    fc.property(...sizes, (count, perPairing) => {
      const matches = listMatchups(count, { seats: 2, matchesPerPairing: perPairing }, 0).map(
        ({ seats }) => seats,
      );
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
      for (const { seats, deal } of listMatchups(count, { seats: 2, matchesPerPairing: perPairing }, 0)) {
        for (const entry of seats) played[entry]++;
        expect(Math.max(...played) - Math.min(...played)).toBeLessThanOrEqual(
          deal === 0 || count <= 5 ? 4 : 2 * perPairing,
        );
      }
    }),
  );
});

test('the order of the matches never changes, since archives are verified against it', () => {
  const written = (entries, matchesPerPairing) =>
    listMatchups(entries, { seats: 2, matchesPerPairing }, 0)
      .map(({ seats, deal }) => `${seats.join('')}${'abc'[deal]}`)
      .join(' ');
  expect(written(3, 3)).toBe('12a 21a 20a 02a 01a 10a 12b 20b 01b');
  expect(written(6, 3)).toBe(
    '05a 50a 14a 41a 23a 32a 51a 15a 20a 02a 34a 43a 25a 52a 31a 13a 40a 04a 53a 35a 42a 24a 01a 10a 45a 54a 03a 30a 12a 21a 05b 14b 23b 51b 20b 34b 25b 31b 40b 53b 42b 01b 45b 03b 12b',
  );
});
