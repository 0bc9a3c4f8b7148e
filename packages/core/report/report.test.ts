import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import french from '#api/messages/fr.json';
import { inEnglish } from '#api/messages/message.ts';
import { sayFinding, sayMistake } from '#api/messages/report.ts';
import { inLanguage } from '#api/messages/words.ts';
import { decidePlay as lucid } from '#games/house/lucid.ts';
import { decidePlay as random } from '#games/house/random.ts';
import tictactoe from '#games/tictactoe/game.ts';
import walleFrench from '#games/walle/fr.json';
import game from '#games/walle/game.ts';
import { decidePlay as BasicIA } from '#games/walle/house/BasicIA.ts';
import { decidePlay as DumbIA } from '#games/walle/house/DumbIA.ts';
import artist from '#games/walle/picture.ts';
import { decidePlay as starter } from '#games/walle/starter.ts';
import { madeUp, madeUpPairings, practise } from '../../../test/support/reported.ts';
import { seededRandom } from '../random.ts';
import { sumOf } from '../sum.ts';
import { makeTranslator } from '../text/phrasebook.ts';
import { opponentAmong } from './matches.ts';
import { makeReport } from './report.ts';

const inFrench = (said) => inLanguage('', said, french, makeTranslator(walleFrench));

/** Every finding is also put into words, in both languages. */
function findingsOf(matches) {
  const { findings } = makeReport(matches, artist);
  const costs = findings.map(({ cost }) => cost);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  return findings.map((finding) => {
    const said = sayFinding(finding);
    const [en, fr] = [inEnglish(said), inFrench(said)];
    expect(matches).toContain(finding.match);
    expect(en + fr).not.toMatch(/undefined|NaN|[{}]/);
    expect(fr).not.toMatch(/\b(you|your|the)\b/i);
    return { ...finding, en, fr };
  });
}
const kindsOf = (matches) => findingsOf(matches).map(({ kind }) => kind);

const mistake = (kind, within, played = '3') => ({
  kind,
  within,
  seat: 0,
  turn: 4,
  moves: [],
  position: {},
  played,
  better: '8',
  good: ['8'],
});
const crash = (seat, line = 12, message = 'Error') => ({
  digest: {
    fault: { seat, turn: 5, reason: 'crash', detail: message, message, place: { file: 'bot.ts', line } },
  },
});
const times = (count, pair) => Array(count).fill(pair).join(' ');

describe('in real matches', () => {
  beforeEach(() => {
    // A spy would keep every call.
    vi.stubGlobal('Math', Object.create(Math, { random: { value: seededRandom(1, 0) } }));
    vi.spyOn(console, 'log').mockImplementation(() => {});
  });
  afterEach(() => {
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
  });

  const values = new Map();
  /** For the seat that is to move. */
  function solve(state) {
    const key = String(state.board);
    if (state.outcome()) return state.outcome().winner === null ? 0 : -1;
    if (!values.has(key))
      values.set(key, Math.max(...state.legalMoves().map((move) => -solve(state.play(move)))));
    return values.get(key);
  }
  function solver(state) {
    const best = state.legalMoves().filter((move) => -solve(state.play(move)) === solve(state));
    return best[Math.floor(Math.random() * best.length)];
  }
  const meet = (decide, options) =>
    practise({ game: tictactoe, artist: {} }, decide, { random, lucid, solver }, options);

  test('a solver that uses no time gets no finding', async () => {
    for (let seed = 0; seed < 20; seed++)
      expect(kindsOf(await meet(solver, { seed, cpuMs: 0.1, openings: seed < 15 ? 1 : 20 }))).toEqual([]);
  });

  test('a crash in seat 1 is named, and is not told again as losses in that seat', async () => {
    const detail = (state) => `Error: ${state.legalMoves()} are left\n    at decidePlay (bot.ts:7:3)`;
    const matches = await meet((state) =>
      state.idInParty === 1 ? { fault: 'crash', detail: detail(state) } : solver(state),
    );
    expect(findingsOf(matches)).toMatchObject([
      {
        cost: 6,
        turn: 2,
        en: expect.stringContaining('crashed at line 7 of bot.ts only as player 1: in 6 of its 6 matches'),
      },
    ]);
    expect(makeReport(matches, undefined)).toMatchObject({
      matches: 12,
      losses: 6,
      bySeat: [
        { matches: 6, losses: 0 },
        { matches: 6, losses: 6 },
      ],
      faults: [{ reason: 'crash', count: 6 }],
    });
  });

  test('bad play from openings is named', async () => {
    const standard = await meet(solver, { openings: 0 });
    const others = (await meet(random, { openings: 4 })).filter(({ digest }) => digest.hasOpening);
    expect(kindsOf([...standard, ...others])).toEqual(['openings']);
  });

  test("Wall-e's starter is told of its walls, and not of the mistakes that follow from that", async () => {
    const matches = await practise({ game, artist }, starter, { DumbIA, BasicIA }, { cpuMs: 1 });
    matches.find(({ digest }) => digest.ranks[digest.ownSeats[0]] === 2).mistake = mistake('allowed-loss', 2);
    const findings = findingsOf(matches);
    expect(findings).toMatchObject([
      {
        en: expect.stringMatching(/^In (\d) of \1 losses, you left about 10 walls unused/),
        fr: expect.stringContaining('environ 10 murs'),
      },
    ]);
    expect(findings[0].turn).toBe(findings[0].match.record.moves.length);
  });
});

test.each([
  ['openings, from a dozen matches', { Weak: 'ww ll', Fair: 'ww ll', Strong: 'll ll' }, ['openings']],
  [
    'nothing of openings that favour a seat',
    {
      Weak: `ww ${times(40, 'wl')}`,
      Fair: `ww ${times(40, 'lw')}`,
      Third: `ww ${times(40, 'lw')}`,
      Strong: `dd ${times(40, 'wl')}`,
    },
    [],
  ],
  [
    'a seat that loses even to the weakest',
    { Weak: 'wl wl', Fair: 'wl wl', 'Team 2': times(6, 'wl') },
    ['seat'],
  ],
  ['a seat in which the opponent holds a draw', { 'Team 2': times(12, 'dl') }, ['seat']],
  [
    'nothing of a seat that the game favours',
    { Weak: 'ww ww', Fair: 'ww ww', 'Team 2': times(50, 'wl') },
    [],
  ],
  ['nothing of four losses to an equal', { Weak: 'ww ww', Fair: 'ww ww', Strong: 'll ll' }, []],
  ['the house strategy that outplays it', { Weak: 'ww ww', Fair: 'wl lw', Strong: 'll ll' }, ['opponent']],
  [
    'the team that outplays it',
    { Weak: 'ww ww', 'Team 2': times(10, 'wl'), 'Team 3': times(10, 'll') },
    ['opponent'],
  ],
  [
    'openings, to one that is outplayed only there',
    { Weak: 'ww ww', Fair: 'ww lw', Strong: 'dd ll' },
    ['openings'],
  ],
  ['its losses, if it loses to all', { Weak: 'll ll', Fair: 'll ll' }, ['losses']],
])('a report says %s', (_, results, kinds) => {
  expect(kindsOf(madeUpPairings(results))).toEqual(kinds);
});

test('repeats are counted, and are no evidence', () => {
  const [won, lost] = [madeUp('w'), madeUp('l', { start: 1 })];
  const matches = Array.from({ length: 30 }, (_, team) =>
    [won, lost].map((each) => ({ ...each, opponent: `Team ${team}` })),
  ).flat();
  expect(makeReport(matches, artist)).toMatchObject({ matches: 60, losses: 30, findings: [] });
});

test('a stronger field is not taken for a weakness from openings', () => {
  const practice = Array.from({ length: 20 }, () => madeUp('w'));
  const final = Array.from({ length: 20 }, (_, at) =>
    madeUp(at < 10 ? 'l' : 'w', { start: at + 1, tournament: 1 }),
  );
  expect(kindsOf([...practice, ...final])).toEqual([]);
});

test('a stronger version of its own, which it meets only from openings, is named by its number', () => {
  const comparison = (version, results) =>
    [...results].map((result, at) =>
      madeUp(result, {
        seat: at % 2,
        start: 1 + Math.floor(at / 2),
        digest: { meanMs: 1 },
        ...opponentAmong([{ kind: 'upload', name: 'Team 1', version }], 'Team 1'),
      }),
    );
  const matches = [
    ...madeUpPairings({ Weak: 'ww ww', Fair: 'ww ww', Strong: 'ww lw' }),
    ...comparison(3, `ww${'l'.repeat(18)}`),
    ...comparison(5, 'w'.repeat(20)),
  ];
  expect(findingsOf(matches)).toMatchObject([
    { en: expect.stringContaining('18 of 20 matches against your own version 3.') },
  ]);
});

test("a rival's crashes from openings do not hide bad play from them", () => {
  const crashes = (result) => (result === 'w' ? { digest: { ending: 'crash' } } : {});
  const held = madeUpPairings({ 'Team 2': 'dd ll ld ll ll', Strong: 'dd ll' });
  const given = madeUpPairings({ 'Team 3': 'dd ww ww ww ww' }, crashes);
  expect(kindsOf([...held, ...given])).toEqual(['openings']);
});

test('an ending that it only loses by is named, and so are draws by the turn cap', () => {
  const ending = (result) => ({ digest: { ending: { w: 'capture', l: 'goal', d: 'turn-limit' }[result] } });
  expect(findingsOf(madeUpPairings({ 'Team 2': times(10, 'wl') }, ending))).toMatchObject([
    {
      turn: 20,
      en: expect.stringContaining('"goal" decided 10 of 10 losses'),
      fr: expect.stringContaining('arrivée atteinte'),
    },
  ]);
  expect(kindsOf(madeUpPairings({ Weak: 'dd dd', Fair: 'dd dd' }, ending))).toEqual(['turn-limit']);
  expect(kindsOf(madeUpPairings({ Weak: 'ww ww', Strong: times(20, 'dd') }, ending))).toEqual([]);
});

test('time is named to one that is outplayed and barely uses it, and to one that nearly runs out', () => {
  const taking =
    (ms, meanMs = ms) =>
    () => ({ digest: { slowest: { ms, budgetMs: 500, turn: 7 }, meanMs } });
  const outplayed = { Fair: 'wl lw', Strong: 'll ll' };
  // A first decision, before the code is compiled, is slow even in a strategy that does not search.
  expect(findingsOf(madeUpPairings(outplayed, taking(9, 1.2)))).toMatchObject([
    { kind: 'time-unused', en: expect.stringContaining('at most 2 ms of its 500 ms') },
  ]);
  expect(kindsOf(madeUpPairings(outplayed, taking(9, 6)))).toEqual(['time-unused']);
  expect(kindsOf(madeUpPairings(outplayed, taking(90, 60)))).toEqual(['opponent']);
  const drop = { kind: 'drop', seat: 0, turn: 4, moves: [], played: 'a', better: 'b', good: ['b'] };
  const coached = madeUpPairings(outplayed, taking(9, 6)).map((match, index) => ({
    ...match,
    mistake: index === 7 ? drop : null,
  }));
  expect(kindsOf(coached)).toEqual(['time-unused', 'mistake']);
  expect(findingsOf(madeUpPairings({ Fair: 'ww ww' }, taking(490)))).toMatchObject([
    { kind: 'time-short', cost: 0 },
  ]);
  expect(kindsOf(madeUpPairings({ Fair: 'ww ww' }, taking(430)))).toEqual([]);
});

describe('faults', () => {
  const HALF = { Weak: 'ww ll', Fair: 'ww ll', Strong: 'dd ll' };

  test('from openings are one finding, however they are refused', () => {
    const refused = (result, seat) =>
      result === 'l'
        ? {
            digest: {
              fault: {
                seat,
                turn: 5,
                reason: 'illegal-move',
                detail: `no ${seat}`,
                message: `no ${seat}`,
                place: null,
              },
            },
          }
        : {};
    const matches = madeUpPairings(HALF, refused);
    expect(findingsOf(matches)).toMatchObject([
      {
        cost: 6,
        detail: 'no 0',
        en: expect.stringContaining('illegal move only when a match starts from an opening'),
      },
    ]);
    expect(makeReport(matches, artist).faults.map(({ count }) => count)).toEqual([3, 3]);
  });

  test('that are few say nothing of their seat, and come before the opponent that costs more', () => {
    const matches = [
      ...madeUpPairings({ Fair: 'wl lw', Strong: times(10, 'll') }),
      madeUp('l', { seat: 1, ...crash(1) }),
    ];
    expect(findingsOf(matches)).toMatchObject([{ kind: 'fault', only: null }, { kind: 'opponent' }]);
  });

  test('on two lines are two findings, the commoner first', () => {
    const matches = [3, 9, 9].map((line) => madeUp('l', crash(0, line)));
    expect(findingsOf(matches).map(({ place, cost }) => [place.line, cost])).toEqual([
      [9, 2],
      [3, 1],
    ]);
  });

  test('that all differ have a few rows, which add up', () => {
    const matches = Array.from({ length: 5000 }, (_, at) => madeUp('l', crash(0, at)));
    const { faults, findings } = makeReport(matches, artist);
    expect([faults.length, sumOf(faults, ({ count }) => count), findings.length]).toEqual([9, 5000, 3]);
  });
});

describe('mistakes', () => {
  function coached(results, found) {
    const matches = madeUpPairings(results);
    const lost = matches.filter(({ digest }) => digest.ranks[digest.ownSeats[0]] === 2);
    for (const [at, each] of found.entries()) lost[at].mistake = each;
    return matches;
  }

  test('a missed win in one move comes first, even if it was seen once', () => {
    const deeper = ['0', '1', '2'].map((move) => mistake('allowed-loss', 1, move));
    const matches = coached({ Fair: 'wl lw', Strong: 'll ll' }, [
      mistake('drop'),
      ...deeper,
      mistake('missed-win', 1),
    ]);
    const [first, second] = findingsOf(matches);
    expect(first).toMatchObject({
      mistake: 0,
      turn: 5,
      en: expect.stringContaining(
        'win in one move in 1 of the 5 matches that were studied: on turn 5, 8 would',
      ),
    });
    expect(second).toMatchObject({ mistake: 1, found: { count: 3, of: 5 } });
  });

  test('one that explains every loss is the only finding', () => {
    expect(kindsOf(coached({ Fair: 'wl lw', Strong: 'll ll' }, [mistake('missed-win', 1)]))).toEqual([
      'mistake',
    ]);
  });

  test('too few losses from openings for a pattern are still mentioned', () => {
    const [{ en }] = findingsOf(
      coached({ Weak: 'ww ww', Fair: 'ww ll', Strong: 'dd dl' }, [mistake('missed-win', 2), null]),
    );
    expect(en).toContain('all your losses began with an opening');
  });

  test('the list is short, has no repeats, and begins with the plainest', () => {
    const found = [
      mistake('drop', undefined, '0'),
      mistake('drop', undefined, '1'),
      mistake('allowed-loss', 3, '2'),
      mistake('missed-win', 2),
      mistake('missed-win', 2),
      mistake('allowed-loss', 1, '4'),
      mistake('missed-win', 1, '5'),
    ];
    const said = makeReport(coached({ Strong: times(4, 'll') }, found), artist).mistakes.map((each) =>
      sayMistake(each.mistake),
    );
    expect(said.map(({ params }) => params.case)).toEqual([
      'win-in-one',
      'loss-in-one',
      'missed-win',
      'allowed-loss',
      'drop',
    ]);
    for (const each of said)
      expect(inEnglish(each) + inFrench(each)).toMatch(/^On turn 5 you played.*Au tour 5/);
  });
});

test('a report of no matches has a row for each seat', () => {
  const empty = { matches: 0, losses: 0 };
  expect(makeReport([], undefined, 2)).toMatchObject({ ...empty, bySeat: [empty, empty], findings: [] });
});
