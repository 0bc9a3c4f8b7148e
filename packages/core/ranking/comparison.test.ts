import { expect, test } from 'vitest';
import { compare } from './comparison.ts';

const trials = (winners, movesOf = (index) => [String(index)]) =>
  winners.map((winner, index) => ({ isOwn: [true, false], record: { winner, moves: movesOf(index) } }));
const times = (count, winner) => new Array(count).fill(winner);

test.each([
  [times(10, 0), 'stronger', 0.7225, 1],
  [[...times(8, 0), ...times(2, 1)], 'too-close', 0.4902, 0.9433],
  [[...times(30, 0), ...times(70, 1)], 'weaker', 0.2189, 0.3958],
  [times(10, null), 'too-close', 0.2366, 0.7634],
])("case %# has Wilson's interval", (winners, verdict, low, high) => {
  expect(compare(trials(winners))).toMatchObject({
    verdict,
    interval: [expect.closeTo(low, 3), expect.closeTo(high, 3)],
  });
});

test('the same match won a hundred times proves nothing', () => {
  expect(compare(trials(times(100, 0), () => ['a']))).toMatchObject({ distinct: 1, verdict: 'too-close' });
});

test('by score, the two matches of a deal are one observation, so that its luck cancels out', () => {
  const deals = Array.from({ length: 10 }, (_, deal) => [
    { isOwn: [true, false], record: { moves: [], secret: String(deal), winner: 0, scores: [50, -50] } },
    { isOwn: [false, true], record: { moves: [], secret: String(deal), winner: 0, scores: [40, -40] } },
  ]);
  expect(compare(deals.flat(), { rankBy: 'score' })).toMatchObject({
    distinct: 10,
    score: 1,
    verdict: 'stronger',
  });
});

test('a side that has several seats is judged by their mean place', () => {
  const scoreOf = (ranks) =>
    compare([{ isOwn: [true, false, true, false], record: { moves: [], ranks } }]).score;
  expect(
    [
      [1, 2, 3, 4],
      [1, 2, 4, 3],
      [2, 1, 2, 2],
    ].map(scoreOf),
  ).toEqual([1, 0.5, 0]);
});
