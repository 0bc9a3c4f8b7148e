import { expect, test } from 'vitest';
import { madeUp } from '../../../test/support/reported.ts';
import { seededRandom } from '../random.ts';
import { luckOfShare, luckOfTables } from './luck.ts';
import { makeReport } from './report.ts';

const table = (a, of, b, otherOf) => ({ suspected: { count: a, of }, others: { count: b, of: otherOf } });

test('the tests give the chances that counting does', () => {
  expect(luckOfShare({ count: 9, of: 10 }, 0.5)).toBeCloseTo(11 / 1024, 12);
  expect(luckOfShare({ count: 4, of: 4 }, 0.25)).toBeCloseTo(1 / 256, 12);
  expect(luckOfShare({ count: 2501, of: 5001 }, 0.5)).toBeCloseTo(0.5, 9);
  expect(luckOfTables([table(3, 4, 1, 4)])).toBeCloseTo(17 / 70, 12);
  expect(luckOfTables([table(2, 2, 0, 2), table(1, 2, 0, 2), table(2, 2, 2, 2)])).toBeCloseTo(1 / 12, 12);
  expect(
    luckOfTables(
      Array(2501)
        .fill(0)
        .map((_, at) => (at % 2 ? table(0, 1, 1, 1) : table(1, 1, 0, 1))),
    ),
  ).toBeCloseTo(0.5, 9);
  expect(luckOfTables([])).toBe(1);
});

/**
 * A strategy with no weakness meets two weaker house strategies, one equal, and teams that are at best its equals.
 * The game favours a seat, each opening favours one too, some matches are drawn, and some repeat.
 */
function soundStrategy(seed, teams, pairs) {
  const random = seededRandom(seed, 0);
  const around = (width) => (2 * random() - 1) * width;
  const [seatLead, drawWidth, ms] = [around(2), random() < 0.5 ? 0 : random(), random() < 0.5 ? 1 : 400];
  const leads = Array.from({ length: pairs }, (_, start) => seatLead + (start && around(2)));
  const opponents = [
    ['Weak', 7, 2],
    ['Fair', 4, 2],
    ['Strong', 0, 2],
    ...Array.from({ length: teams }, (_, team) => [`Team ${team}`, random() < 0.5 ? 0 : 4 * random(), pairs]),
  ];
  return opponents.flatMap(([opponent, edge, count]) =>
    leads.slice(0, count).flatMap((lead, start) =>
      [0, 1].flatMap((seat) => {
        const chance = random();
        const margin = edge + (seat === 0 ? lead : -lead) + Math.log(chance / (1 - chance));
        const result = margin > drawWidth ? 'w' : margin < -drawWidth ? 'l' : 'd';
        const digest = {
          ending: result === 'd' ? 'turn-limit' : random() < 0.7 ? 'goal' : 'capture',
          slowest: { ms, budgetMs: 500, turn: 1 },
          meanMs: ms,
          measures: random() < 0.2 ? { idle: 1 } : {},
        };
        const match = madeUp(result, { seat, start, opponent, digest, tournament: count > 2 ? 1 : null });
        return start === 0 && random() < 0.2 ? [match, { ...match }, { ...match }] : [match];
      }),
    ),
  );
}

test.each([
  ['practice against the house', 0, 2, 1000],
  ['practice against 8 teams too', 8, 2, 1000],
  ['a tournament of 10 matches against each of 10 teams', 10, 5, 400],
  ['a tournament of 100 matches against each of 10 teams', 10, 50, 40],
])('a sound strategy seldom gets a pattern from %s', (_, teams, pairs, runs) => {
  const artist = { measures: { idle: { advise: () => 'you were idle.' } } };
  const alarms = Array.from(
    { length: runs },
    (_, seed) => makeReport(soundStrategy(seed, teams, pairs), artist).findings,
  );
  expect(alarms.filter(({ length }) => length > 0).length / runs).toBeLessThanOrEqual(0.02);
});
