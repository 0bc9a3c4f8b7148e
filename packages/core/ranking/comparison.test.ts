import { expect, test } from 'vitest';
import { compare } from './comparison.ts';

const trials = (winners, movesOf = (index) => [String(index)]) =>
  winners.map((winner, index) => ({ seat: 0, record: { winner, moves: movesOf(index) } }));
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
