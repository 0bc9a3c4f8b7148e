import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { compare, DistinctPairs } from './comparison.ts';

function compareAll(matches, measure = {}) {
  const pairs = new DistinctPairs(measure);
  for (const match of matches) pairs.add(match);
  return compare(pairs);
}

/** A letter for each match: won, drawn or lost. The strategy changes seats after each. */
const played = (results, movesOf = (index) => [String(index)]) =>
  [...results].map((result, index) => ({
    isOwn: [index % 2 === 0, index % 2 === 1],
    record: { winner: { W: index % 2, D: null, L: 1 - (index % 2) }[result], moves: movesOf(index) },
  }));

test.each([
  ['WW'.repeat(5), 'stronger', 0.7225, 1],
  ['WW'.repeat(3) + 'WL'.repeat(2), 'too-close', 0.4902, 0.9433],
  ['WW'.repeat(5) + 'WL'.repeat(5), 'stronger', 0.5313, 0.8881],
  ['WL'.repeat(30) + 'LL'.repeat(20), 'weaker', 0.2189, 0.3958],
  ['DD'.repeat(5), 'too-close', 0.2366, 0.7634],
  // Ten pairs that each went one way are worth ten matches.
  ['WW'.repeat(8) + 'LL'.repeat(2), 'too-close', 0.4902, 0.9433],
])("case %# has Wilson's interval", (results, verdict, low, high) => {
  expect(compareAll(played(results))).toMatchObject({
    verdict,
    interval: [expect.closeTo(low, 3), expect.closeTo(high, 3)],
  });
});

test('the same pair won fifty times proves nothing', () => {
  expect(compareAll(played('W'.repeat(100), () => ['a']))).toMatchObject({
    distinct: 2,
    verdict: 'too-close',
  });
});

test('a match counts only with the one from the other seat', () => {
  expect(compareAll(played('W'))).toBeNull();
  expect(compareAll(played('WLW'))).toMatchObject({ distinct: 2, score: 0.5 });
});

test.each([
  ['chance decides each match', (toss) => toss('W', 'L') + toss('W', 'L')],
  ['half are drawn', (toss) => toss('D', toss('W', 'L')) + toss('D', toss('W', 'L'))],
  ['half of the openings favour a seat', (toss) => toss('WL', toss('W', 'L') + toss('W', 'L'))],
  ['half of the openings suit a strategy', (toss) => toss(toss('WW', 'LL'), toss('W', 'L') + toss('W', 'L'))],
  ['every opening suits a strategy', (toss) => toss('WW', 'LL')],
])('equals are seldom told apart in 20 matches where %s', (_, playPair) => {
  const random = seededRandom(1, 0);
  const toss = (heads, tails) => (random() < 0.5 ? heads : tails);
  const runs = Array.from({ length: 1000 }, () =>
    compareAll(played(Array.from({ length: 10 }, () => playPair(toss)).join(''))),
  );
  expect(runs.filter(({ verdict }) => verdict !== 'too-close').length).toBeLessThan(65);
});

test('by score, the two matches of a deal are one result, so that its luck cancels out', () => {
  const deals = Array.from({ length: 10 }, (_, deal) => [
    { isOwn: [true, false], record: { moves: [], secret: String(deal), winner: 0, scores: [50, -50] } },
    { isOwn: [false, true], record: { moves: [], secret: String(deal), winner: 0, scores: [40, -40] } },
  ]);
  expect(compareAll(deals.flat(), { rankBy: 'score' })).toMatchObject({
    distinct: 10,
    score: 1,
    verdict: 'stronger',
  });
});

test('a side that has several seats is judged by their mean place', () => {
  const scoreOf = (ranks) =>
    compareAll(Array(2).fill({ isOwn: [true, false, true, false], record: { moves: [], ranks } })).score;
  expect(
    [
      [1, 2, 3, 4],
      [1, 2, 4, 3],
      [2, 1, 2, 2],
    ].map(scoreOf),
  ).toEqual([1, 0.5, 0]);
});
