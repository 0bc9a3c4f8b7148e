import { expect, test } from 'vitest';
import { madeUp, madeUpPairings } from '../../../test/support/reported.ts';
import { LIMITS } from '../limits.ts';
import { seededRandom, shuffled } from '../random.ts';
import { chooseForCoach } from './choice.ts';
import { resultOf } from './matches.ts';
import { makeReport } from './report.ts';

const described = (matches) => matches.map((match) => `${resultOf(match)} ${match.opponent}`);

test('losses come before draws, from each opponent in turn, the weakest first', () => {
  const matches = madeUpPairings({ Strong: 'll ld', Weak: 'ww wl', Fair: 'wd dd' });
  expect(described(chooseForCoach(matches))).toEqual([
    'lost Weak',
    'lost Strong',
    'lost Strong',
    'lost Strong',
    'drawn Fair',
  ]);
});

test("an opponent's matches are spread over their starts", () => {
  const starts = chooseForCoach(madeUpPairings({ Fair: 'dd dd dd' })).map(({ digest }) => digest.start);
  expect(starts).toEqual(['0', '1', '2', '0', '1']);
});

test('it leaves out wins, repeats and faults, and takes the shortest first', () => {
  const [long, short] = [30, 10].map((moveCount) => madeUp('l', { digest: { moveCount } }));
  const fault = madeUp('l', { digest: { fault: { reason: 'crash' } } });
  expect(chooseForCoach([madeUp('w'), long, { ...long }, fault, short])).toEqual([short, long]);
});

test('in a game for one it takes the shortest matches, though none is lost, and their mistake is a finding', () => {
  const alone = (moveCount) => madeUp('w', { opponent: '', digest: { ranks: [1], moveCount } });
  const matches = [70, 60, 50, 40, 30, 20].map(alone);
  expect(chooseForCoach(matches)).toEqual(matches.slice(1).toReversed());
  matches[5].mistake = { kind: 'drop', seat: 0, turn: 19, played: 'down', better: 'right' };
  expect(makeReport(matches, undefined)).toMatchObject({
    losses: 0,
    findings: [{ kind: 'mistake', turn: 20 }],
  });
});

test('the choice stays the same as the coach works through it, and new matches never take it past the limit', () => {
  for (let seed = 0; seed < 50; seed++) {
    const random = seededRandom(seed, 0);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const play = () =>
      Array.from({ length: 60 }, () =>
        madeUp(pick('wdl'), {
          opponent: pick(['A', 'B', 'C']),
          tournament: pick([null, 1]),
          digest: { moveCount: pick([5, 9]), play: String(Math.floor(random() * 60)) },
        }),
      );
    const matches = play();
    let left = chooseForCoach(matches);
    expect(left).toHaveLength(2 * LIMITS.coachedMatches);
    for (const match of shuffled(left, random)) {
      match.mistake = pick([null, { kind: 'drop' }]);
      left = left.filter((each) => each !== match);
      expect(chooseForCoach(matches)).toEqual(left);
    }
    expect(chooseForCoach([...matches, ...play()])).toEqual([]);
  }
});
