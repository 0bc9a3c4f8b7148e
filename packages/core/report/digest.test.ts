import { describe, expect, test } from 'vitest';
import tiles from '#games/2048/game.ts';
import snakes from '#games/snakes/game.ts';
import game from '#games/walle/game.ts';
import artist from '#games/walle/picture.ts';
import { playMatch } from '../../../test/support/reported.ts';
import { seededRandom } from '../random.ts';
import { digestOf } from './digest.ts';
import { readFault } from './fault-text.ts';
import { resultOf } from './matches.ts';
import { makeReport } from './report.ts';

const walle = { game, artist };
const first = (state) => state.legalMoves()[0];
const crashAt = (turn) => (state) =>
  state.numTurn === turn ? { fault: 'crash', detail: 'Error: private' } : first(state);
const reported = (digest, tournament = null) => ({ digest, opponent: '', opponentKind: 'team', tournament });

test("a digest has its own fault with its turn, and nothing of a rival's", async () => {
  const record = await playMatch(game, [first, crashAt(2)], { opening: ['i,0,0', 'i,10,8'] });
  const own = digestOf(walle, record, [1]);
  expect(own).toMatchObject({
    hasOpening: true,
    turns: 6,
    fault: { seat: 1, turn: 6, detail: 'Error: private' },
  });
  expect(JSON.parse(JSON.stringify(own))).toEqual(own);
  const rival = digestOf(walle, { ...record, cpuMs: [7, 400, 9, 450] }, [0]);
  expect(rival).toMatchObject({ fault: null, slowest: { ms: 9, budgetMs: 500, turn: 5 }, meanMs: 8 });
  expect(JSON.stringify(rival)).not.toContain('private');
});

test('a record of another version, or of no known game, loses only its measures', async () => {
  const record = await playMatch(game, [crashAt(1), first]);
  const whole = digestOf(walle, record, [0]);
  expect(whole.measures).toEqual({ unusedWalls: 10 });
  expect(digestOf(walle, { ...record, gameVersion: 0 }, [0])).toEqual({ ...whole, measures: {} });
  expect(digestOf(undefined, record, [0])).toEqual({ ...whole, measures: {} });
});

test('a repeat has the same play, and the two matches of an opening the same start', async () => {
  const digest = async (seat, options) =>
    digestOf(walle, await playMatch(game, [first, crashAt(3)], options), [seat]);
  const [one, again, swapped] = [await digest(0), await digest(0, { cpuMs: 3 }), await digest(1)];
  expect([again.play === one.play, swapped.play === one.play, swapped.start === one.start]).toEqual([
    true,
    false,
    true,
  ]);
  expect((await digest(0, { opening: ['i,0,3'] })).start).not.toBe(one.start);
});

test('where seats move together, a fault has its turn, and loses whatever the other seats do', async () => {
  const record = await playMatch(snakes, [first, first, crashAt(1), first]);
  const digest = digestOf({ game: snakes, artist: {} }, record, [2, 0]);
  expect(digest.fault).toMatchObject({ seat: 2, turn: 2 });
  expect(digestOf(undefined, record, [2]).fault.turn).toBeNull();
  const { losses, bySeat } = makeReport([reported({ ...digest, ranks: [1, 2, 4, 3] })], undefined);
  expect(losses).toBe(1);
  expect(bySeat.map(({ matches }) => matches)).toEqual([1, 0, 0, 0]);
});

test('a game for one is lost only by a fault', async () => {
  const result = async (decide) =>
    resultOf(reported(digestOf(undefined, await playMatch(tiles, [decide], { maxTurns: 5 }), [0])));
  expect([await result(first), await result(crashAt(2))]).toEqual(['won', 'lost']);
});

test.each([
  [[2, 1, 3, 4], [0], 1, 'lost'],
  [[1, 1, 3, 4], [0], 1, 'drawn'],
  [[1, 2, 3, 4], [0], 1, 'won'],
  [[1, 2, 4, 3], [0, 2], null, 'drawn'],
  [[1, 2, 3, 4], [1, 3], null, 'lost'],
  [[1, 2, 3], [1], null, 'drawn'],
])('the places %j are for the seats %j, in tournament %s: %s', (ranks, ownSeats, tournament, result) => {
  expect(resultOf(reported({ ranks, ownSeats, fault: null }, tournament))).toBe(result);
});

describe("a fault's text", () => {
  const script = (message, line = 12) =>
    `${message}\n    at pick (lib/my bot.ts:${line}:9)\n    at decidePlay (main.ts:3:10)`;
  const python = (message, line = 12) =>
    `Traceback (most recent call last):\n  File "main.py", line 3, in decide_play\n    return pick(state)\n           ~~~~^^^^^^^\n  File "lib/bot.py", line ${line}, in pick\n    return moves[at]\n           ~~~~~^^^^\n${message}`;
  const late = (ms, worker = '') =>
    `the decision took more than its 500 ms (stopped after ${ms} ms of CPU, ${ms} ms elapsed, peak memory 61 MB${worker}). Look for an endless loop, or a search that ignores timeLeftMs()`;
  const read = (reason, detail) => readFault({ reason, detail }, ['up', 'left']);

  test.each([
    [script('Error: at a:1:2'), 'lib/my bot.ts', 12],
    ['Error: no\n    at main.ts:4:1', 'main.ts', 4],
    ['Error: no\n    at wasm-function[3]\n    at Object.<anonymous> (a (1)/main.ts:4:1)', 'a (1)/main.ts', 4],
    [python('IndexError: list index out of range'), 'lib/bot.py', 12],
    [
      `${python('KeyError: 1', 5)}\n\nDuring handling of the above exception, another exception occurred:\n\n${python('ValueError')}`,
      'lib/bot.py',
      12,
    ],
  ])('names the innermost line of %j', (detail, file, line) => {
    expect(read('crash', detail).place).toEqual({ file, line });
  });

  test.each([
    ['crash', script('Error: no move from 3,4'), script('Error: no move from 10,-1')],
    [
      'crash',
      script("TypeError: Cannot read properties of undefined (reading '3')"),
      script("TypeError: Cannot read properties of undefined (reading 'NaN')"),
    ],
    ['crash', script('Error: cannot go up'), script('Error: cannot go left')],
    [
      'crash',
      script('Error: Illegal move down: you can play only up, left'),
      script('Error: Illegal move "": you can play only right'),
    ],
    ['crash', python('KeyError: (3, 4)'), python("KeyError: ('a', 10, 2)")],
    ['timeout', late(512), late(640, ', worker lab-12:4711')],
    [
      'timeout',
      late(512),
      'the decision took more than its 500 ms (503 ms of CPU, 504 ms elapsed, peak memory 60 MB)',
    ],
    [
      'illegal-move',
      'd,3,4: that cell is not next to the pawn at 1,4. Your pawn can go to 2,4',
      'd,9,0: that cell is not next to the pawn at 5,5. Your pawn can go to 4,5 or 6,5',
    ],
  ])('is the same for a %s of %j and of %j', (reason, one, other) => {
    expect(read(reason, one)).toEqual(read(reason, other));
  });

  test.each([
    ['crash', script('Error: no'), script('Error: no', 13)],
    ['crash', python('KeyError: 1'), python('KeyError: 1', 13)],
    ['crash', python('KeyError: 1'), python('IndexError: 1')],
    ['timeout', late(512), late(512).replace('the decision', 'loading the file')],
    ['illegal-move', 'b,1,1,N: you have no walls left', 'b,1,1,N: there is already a wall there'],
  ])('differs for a %s of %j and of %j', (reason, one, other) => {
    expect(read(reason, one)).not.toEqual(read(reason, other));
  });

  test("never names a released version's worker", async () => {
    const record = await playMatch(game, [
      () => ({ fault: 'timeout', detail: late(512, ', worker lab-12:4711') }),
      first,
    ]);
    const digest = digestOf(walle, record, [0]);
    expect(digest.fault.detail).toBe(late(512));
    expect(JSON.stringify(digest)).not.toContain('lab-12');
  });

  test('is read whatever a strategy wrote', () => {
    const random = seededRandom(1, 0);
    const parts = [
      '\n',
      '    at ',
      '  File "',
      '", line ',
      '(',
      ')',
      ':',
      '7',
      '"',
      "'",
      '\\',
      'Illegal move ',
      ' ',
      'a',
    ];
    for (let run = 0; run < 500; run++) {
      const detail = Array.from({ length: run }, () => parts[Math.floor(random() * parts.length)]).join('');
      for (const reason of ['crash', 'illegal-move']) expect(read(reason, detail).message).not.toMatch(/\d/);
    }
  });
});
