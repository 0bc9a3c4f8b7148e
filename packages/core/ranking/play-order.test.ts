import { expect, test } from 'vitest';
import { listMatchups } from './formats/round-robin.ts';
import { playOrder } from './play-order.ts';

function play(entries, matchesPerPairing, changes = {}) {
  // In a game without chance, the planner gives every match the same deal.
  const tables = listMatchups(entries, { seats: 2, matchesPerPairing }, 1).map(({ seats }) => ({
    seats,
    deal: 0,
  }));
  const order = playOrder(
    { format: 'round-robin', entries, seats: 2, languages: ['typescript'], ...changes },
    tables,
  );
  return { order, played: order.map((index) => tables[index].seats) };
}

/** How many processes a worker starts, if it keeps those that it used last. */
function countStarts(played, room) {
  let [kept, starts] = [[], 0];
  for (const entry of played.flat()) {
    if (!kept.includes(entry)) starts++;
    kept = [entry, ...kept.filter((other) => other !== entry)].slice(0, room);
  }
  return starts;
}

test.each([6, 7, 20, 24, 25, 30, 31, 44])(
  '%i entries play each match once, and advance together',
  (entries) => {
    const { order, played } = play(entries, 4);
    expect(order.toSorted((a, b) => a - b)).toEqual([...order.keys()]);
    const firstPass = entries * (entries - 1);
    expect(new Set(played.slice(0, firstPass).map(String)).size).toBe(firstPass);
    const counts = Array(entries).fill(0);
    let widest = 0;
    for (const seats of played) {
      for (const entry of seats) counts[entry]++;
      widest = Math.max(widest, Math.max(...counts) - Math.min(...counts));
    }
    expect(widest).toBeLessThanOrEqual(entries <= 24 ? 3 : 18);
  },
);

test('with room for 12 processes, 30 entries start one for a sixth of their matches, and not for most', () => {
  expect(countStarts(play(30, 4).played, 12) / 1740).toBeLessThanOrEqual(1 / 6);
  expect(countStarts(play(30, 4, { format: 'swiss' }).played, 12) / 1740).toBeGreaterThan(0.9);
});

test('four matches in a row among 20 entries seldom need two processes for one entry', () => {
  const { played } = play(20, 10);
  const clashes = played.filter((_, at) => {
    const seated = played.slice(at, at + 4).flat();
    return new Set(seated).size < seated.length;
  });
  expect(clashes.length / played.length).toBeLessThan(0.15);
});

test("with Python, a pairing's matches stay in a row", () => {
  const { order } = play(30, 4, { languages: ['typescript', 'python'] });
  expect(order).toEqual([...order.keys()]);
});
