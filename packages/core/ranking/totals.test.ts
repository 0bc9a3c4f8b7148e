import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { rankTotals, roundPoints } from './totals.ts';

const team = (id, points, isDisqualified = false) => ({
  id,
  name: `Team ${id}`,
  isDisqualified,
  adjustments: points.map((each) => ({ points: each })),
});

test('decimals that add up to the same tie, and adjustments that cancel out give a plain 0', () => {
  const rows = rankTotals([], [team(1, [0.1, 0.2]), team(2, [0.3]), team(3, [0.3, -0.1, -0.2]), team(4, [])]);
  expect(rows.map(({ rank, adjustment, total }) => [rank, adjustment, total])).toEqual([
    [1, 0.3, 0.3],
    [1, 0.3, 0.3],
    [3, 0, 0],
    [3, undefined, 0],
  ]);
});

test('totals and ranks are those of whole-number arithmetic', () => {
  const random = seededRandom(1, 0);
  const below = (count) => Math.floor(random() * count);
  for (let round = 0; round < 300; round++) {
    const tenths = Array.from({ length: 8 }, () => Array.from({ length: below(4) }, () => below(41) - 20));
    const teams = tenths.map((own, id) =>
      team(
        id,
        own.map((each) => each / 10),
        below(6) === 0,
      ),
    );
    const played = teams.filter(({ isDisqualified }) => !isDisqualified && below(5) > 0);
    const stages = [1, 25].map((weight) => ({
      weight: weight / 10,
      points: new Map(played.map(({ id }) => [id, below(3)])),
    }));
    const exact = ({ id, isDisqualified }) =>
      (stages[0].points.get(id) ?? 0) +
      25 * (stages[1].points.get(id) ?? 0) +
      (isDisqualified ? 0 : tenths[id].reduce((sum, each) => sum + each, 0));
    const rows = rankTotals([...stages, { weight: 3 }], teams);
    expect(rows).toHaveLength(teams.length);
    for (const { teamId, rank, total } of rows) {
      const own = teams[teamId];
      const ahead = teams.filter((other) => !other.isDisqualified && exact(other) > exact(own));
      expect([rank, total]).toEqual([own.isDisqualified ? null : ahead.length + 1, exact(own) / 10]);
    }
  }
});

test('rounding leaves every number of six decimals as it is', () => {
  const random = seededRandom(2, 0);
  for (let round = 0; round < 5000; round++) {
    const points = Number((random() * 20_000 - 10_000).toFixed(6));
    expect(roundPoints(points)).toBe(points);
  }
});
