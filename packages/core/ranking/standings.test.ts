import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { entrantsCalled } from '../../../test/support/simulation.ts';
import { CrossTable } from './cross-table.ts';
import { awardPoints, standingsOf } from './points.ts';
import { rankTeams } from './standings.ts';

/** Results such as `A>B` and `A=B`. */
function tableOf(teams, results) {
  const table = new CrossTable(teams.length);
  for (const [a, sign, b] of results) {
    table.add([teams.indexOf(a), teams.indexOf(b)], { winner: { '>': 0, '<': 1, '=': null }[sign] });
  }
  return table;
}
const rank = (teams, results) => rankTeams([...teams], tableOf(teams, results), { seats: 2, drawWorth: 0 });
const order = (rows) => rows.map(({ rank, team }) => `${rank}${team}`).join(' ');

test.each([
  ['wins decide', 'ABC', 'C>A C>B B>A', '1C 2B 3A'],
  ['a draw counts nothing', 'ABC', 'A=B A=B A=C C>B', '1C 2A 3B'],
  ['wins among the tied teams come before losses', 'ABC', 'B>A A>C B<C C>B', '1C 2B 3A'],
  ['then fewer losses', 'ABC', 'A=B A>C B>C C>A C=B A>C B>C', '1B 2A 3C'],
  ['a cycle shares first place', 'CBA', 'A>B B>C C>A', '1A 1B 1C'],
  ['the rank after a shared one is skipped', 'ABC', 'A=B A>C B>C', '1A 1B 3C'],
  ['before any result all are level', 'BA', '', '1A 1B'],
])('%s', (_, teams, results, expected) => {
  expect(order(rank(teams, results.split(' ').filter(Boolean)))).toBe(expected);
});

const team = fc.constantFrom(...'ABCDE');
const results = fc.array(
  fc.tuple(team, fc.constantFrom(...'<>='), team).filter(([a, , b]) => a !== b),
  { maxLength: 30 },
);

test('neither the order of entry nor that of the results ever shows', async () => {
  await fc.assert(
    fc.property(results, fc.shuffledSubarray([...'ABCDE'], { minLength: 5 }), (played, teams) => {
      expect(rank(teams, played.toReversed())).toEqual(rank('ABCDE', played));
    }),
  );
});

test('every result is counted once for each side, and more wins always rank higher', async () => {
  await fc.assert(
    fc.property(results, (played) => {
      const rows = awardPoints(rank('ABCDE', played));
      const total = (key) => rows.reduce((sum, row) => sum + row[key], 0);
      expect(total('wins')).toBe(total('losses'));
      expect(total('wins') + total('draws') / 2).toBe(played.length);
      for (const a of rows) {
        expect(a.points).toBeGreaterThanOrEqual(1);
        expect(a.points).toBeLessThanOrEqual(8);
        for (const b of rows.filter(({ wins }) => wins < a.wins)) {
          expect(a.rank).toBeLessThan(b.rank);
          expect(a.points).toBeGreaterThanOrEqual(b.points);
        }
      }
    }),
  );
});

describe('points', () => {
  test.each([
    [{ wins: 30, draws: 0, losses: 0 }, [1, 2, 3, 4], [8, 6, 4, 2]],
    [{ wins: 16, draws: 4, losses: 10 }, [1, 2, 3, 4], [5, 4, 3, 1]],
    [{ wins: 15, draws: 0, losses: 5 }, [1, 1, 3], [6, 6, 2]],
    [{ wins: 0, draws: 10, losses: 0 }, [1, 1], [1, 1]],
    [{ wins: 0, draws: 0, losses: 0 }, [1, 1], [1, 1]],
  ])('first place with %o, ranks %j', (best, ranks, expected) => {
    expect(awardPoints(ranks.map((rank) => ({ rank, team: '', ...best }))).map((row) => row.points)).toEqual(
      expected,
    );
  });
});

describe('with the references D and E', () => {
  const final = (played, settings) =>
    standingsOf(
      {
        plan: {
          format: 'round-robin',
          settings: { seats: 2, drawWorth: 0 },
          seeding: [2, 0, 1],
          references: [3, 4],
        },
        entrants: entrantsCalled('ABCDE'),
        settings: { pointsByRank: null, pointsByReference: null, ...settings },
        isFinal: true,
        status: 'finished',
      },
      { batches: [], results: tableOf('ABCDE', played) },
    );
  const pointsByReference = [
    { name: 'D', points: 4 },
    { name: 'E', points: 6 },
  ];

  test('they keep their place, and the teams are ranked and given points among themselves', async () => {
    await fc.assert(
      fc.property(results, (played) => {
        const [rows, plain] = [final(played, { pointsByRank: [9, 5, 1] }), rank('ABCDE', played)];
        expect(rows.map(({ team }) => team)).toEqual(plain.map(({ team }) => team));
        for (const [index, { team, rank, points }] of rows.entries()) {
          const ahead = plain.filter((row) => row.team < 'D' && row.rank < plain[index].rank).length;
          expect([rank, points]).toEqual(team >= 'D' ? [null, undefined] : [ahead + 1, [9, 5, 1][ahead]]);
        }
      }),
    );
  });

  test.each([
    ['A>D', 4],
    ['A>D A>E', 6],
    ['A>E A<D', 6],
    ['A>D A=D A=D', 4],
    ['A>D A<D A=E', 0],
    ['A>B A>C', 0],
  ])('%s gives A %i points', (played, points) => {
    expect(final(played.split(' '), { pointsByReference }).find(({ team }) => team === 'A').points).toBe(
      points,
    );
  });

  test('where scores rank, a reference is beaten by the total against it, and not by the number of wins', () => {
    const results = new CrossTable(3);
    for (const chips of [1, 1, -5]) {
      results.add([0, 1], { winner: chips > 0 ? 0 : 1, scores: [chips, -chips] });
      results.add([0, 2], { winner: chips > 0 ? 1 : 0, scores: [-chips, chips] });
    }
    const plan = {
      format: 'round-robin',
      settings: { seats: 2, rankBy: 'score' },
      seeding: [0],
      references: [1, 2],
    };
    const settings = { pointsByRank: null, pointsByReference };
    const rows = standingsOf(
      { plan, entrants: entrantsCalled('AED'), settings, isFinal: true, status: 'finished' },
      { batches: [], results },
    );
    expect(rows.find(({ team }) => team === 'A').points).toBe(4);
  });

  test("points by reference never depend on classmates' results", async () => {
    const pointsOfA = (played) =>
      final(played, { pointsByReference }).find(({ team }) => team === 'A').points;
    await fc.assert(
      fc.property(results, (played) => {
        expect(pointsOfA(played.filter((result) => !/[BC]/.test(result)))).toBe(pointsOfA(played));
      }),
    );
  });
});

test('with more seats, the mean place ranks, and seats that tie share their places', () => {
  const table = new CrossTable(4);
  table.add([0, 1, 2, 3], { winner: 0, ranks: [1, 2, 2, 4] });
  table.add([3, 2, 1, 0], { winner: null, ranks: [3, 1, 1, 4] });
  expect(rankTeams([...'ABCD'], table, { seats: 4 })).toEqual([
    { rank: 1, team: 'B', wins: 0, draws: 1, losses: 1, place: 2 },
    { rank: 1, team: 'C', wins: 0, draws: 1, losses: 1, place: 2 },
    { rank: 3, team: 'A', wins: 1, draws: 0, losses: 1, place: 2.5 },
    { rank: 4, team: 'D', wins: 0, draws: 0, losses: 2, place: 3.5 },
  ]);
  expect([table.wins[0][1], table.wins[1][0], table.draws[1][2]]).toEqual([1, 1, 2]);
});

test('mean scores rank, whatever the order of the results', () => {
  const solo = fc.array(
    fc.tuple(
      fc.nat(2),
      fc.integer({ min: -1e7, max: 1e7 }).map((each) => each / 10),
    ),
  );
  function ranked(played) {
    const table = new CrossTable(3);
    for (const [entry, score] of played) table.add([entry], { winner: 0, ranks: [1], scores: [score] });
    return rankTeams([...'ABC'], table, { seats: 1, rankBy: 'score' });
  }
  fc.assert(
    fc.property(solo, (played) => {
      const rows = ranked(played);
      expect(ranked(played.toReversed())).toEqual(rows);
      for (const a of rows)
        for (const b of rows) expect(a.rank < b.rank).toBe((a.score ?? -Infinity) > (b.score ?? -Infinity));
    }),
  );
});

test.each([
  [0, '1C 2A 3B'],
  [0.25, '1C 2A 3B'],
  [0.5, '1A 1C 3B'],
  [0.7, '1A 2C 3B'],
])('with a draw worth %f, three draws stand so against a win and a draw', (drawWorth, expected) => {
  const table = tableOf('ABC', 'A=B A=B A=C C>B'.split(' '));
  expect(order(rankTeams([...'ABC'], table, { seats: 2, drawWorth }))).toBe(expected);
});
