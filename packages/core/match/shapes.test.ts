// What holds in any game that is not plain: in its records, and in what a seat is shown.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import twenty48 from '#games/2048/game.ts';
import leduc from '#games/leduc/game.ts';
import snakes from '#games/snakes/game.ts';
import dilemma from '../../../examples/dilemma/game.ts';
import { newMatch } from '../../../test/support/rules.ts';
import { advance, sightOf } from '../game/progress.ts';
import { StrategyState, viewpointOf } from '../game/strategy-state.ts';
import { LIMITS } from '../limits.ts';
import { redact } from './record.ts';
import { recordSchema } from './record-schema.ts';
import { findRecordProblem, replayRecord } from './replay.ts';
import { Scoresheet } from './scoresheet.ts';
import { chanceOf, secretOfDeal, seedOfSeat } from './secret.ts';

const problemOf = (game, record) => findRecordProblem(record, replayRecord(game, record));
const stateOf = (game, { sheet, rules }, seat = sheet.toMove) =>
  StrategyState.of(
    viewpointOf(game, sheet.toRecord().settings, seat, () => 1),
    sightOf(rules, sheet.progress, seat),
  );

test.each([snakes, leduc, twenty48, dilemma])(
  'any match of $name, with any faults, resumes and verifies',
  (game) => {
    const reply = fc.oneof({ arbitrary: fc.nat(), weight: 12 }, fc.constantFrom(null, 'nonsense'));
    fc.assert(
      fc.property(fc.nat(), fc.array(reply, { minLength: 40, maxLength: 40 }), (deal, replies) => {
        const { sheet, enter, legalMoves } = newMatch(game, { maxTurns: 8 }, deal);
        for (const each of replies) {
          if (sheet.toMove === null) break;
          const resumed = Scoresheet.resume(game, sheet.toRecord());
          expect([resumed.toRecord(), resumed.toMove]).toEqual([sheet.toRecord(), sheet.toMove]);
          enter(typeof each === 'number' ? legalMoves()[each % legalMoves().length] : each);
        }
        const record = recordSchema.parse(JSON.parse(JSON.stringify(sheet.toRecord())));
        expect(problemOf(game, record)).toBeNull();
        expect(record.moves.length + record.faults.length).toBe(record.seats.length);
        for (const { seat } of record.faults)
          expect(record.ranks[seat]).toBe(1 + record.players.length - record.faults.length);
        expect(JSON.stringify(redact(record, []))).not.toContain('Oops');
      }),
      { numRuns: 25 },
    );
  },
);

test.each([
  ['scores', { scores: [9, -9] }, /ranks .* scores/],
  ['deals', { secret: secretOfDeal(1, 1) }, /The moves/],
  ['faults', { faults: [{ seat: 0, decision: 99, reason: 'crash', detail: '' }] }, /decisions do not match/],
])('a record with other %s does not verify', (_, change, problem) => {
  const { enter } = newMatch(leduc, { rules: { hands: 10 } });
  const record = enter(...Array(40).fill('call')).toRecord();
  expect(problemOf(leduc, { ...record, ...change })).toMatch(problem);
});

test('a secret keeps its chance and its seeds, since records are replayed with them', () => {
  const secret = secretOfDeal(1, 0);
  expect([
    secret,
    chanceOf(secret)(7),
    seedOfSeat({ hasChance: true, rules: () => ({}) }, { settings: {}, seed: 5, secret }, 1),
  ]).toMatchInlineSnapshot(`
    [
      "aea9b74cc086208c18c2cb4ae4851425",
      0.19215887156315148,
      3377960071,
    ]
  `);
  expect(seedOfSeat({ rules: () => ({}) }, { settings: {}, seed: 5, secret }, 1)).toBe(5);
});

test("a seat's logs stop at the limit, and leave room for the other's and for its own fault", () => {
  const { sheet } = newMatch(dilemma);
  const log = 'x'.repeat(LIMITS.matchLogLength / 2);
  for (let turn = 0; turn < 4; turn++)
    for (const each of [log, 'hello']) sheet.enter({ move: 'defect', cpuMs: 0, log: each });
  sheet.enter({ move: 'oops', cpuMs: 0, log: 'why' });
  const { logs } = sheet.toRecord();
  expect(logs.filter((_, at) => at % 2 === 0).map((each) => each.slice(0, 5))).toEqual([
    'xxxxx',
    'xxxxx',
    '[this',
    '',
    'why',
  ]);
  expect(logs.at(-2)).toBe('hello');
});

describe('seats that move together', () => {
  test('see the same, whatever those before them have chosen', () => {
    const sights = ['cooperate', 'defect', null].map((move) => {
      const { enter, rules } = newMatch(dilemma);
      return sightOf(rules, enter(move).progress, 1);
    });
    expect(sights).toEqual([sights[0], sights[0], sights[0]]);
  });

  test("are played one after another by play(), the strategy's own first, and at once by playAll()", () => {
    const state = stateOf(snakes, newMatch(snakes, { rules: { foodChance: 0 } }), 2);
    const steps = [state];
    for (const move of ['up', 'down', 'left', 'right']) steps.push(steps.at(-1).play(move));
    expect(steps.map(({ toMove, numTurn, seats }) => `${toMove}${numTurn}${seats}`)).toEqual([
      '204',
      '004',
      '104',
      '304',
      '214',
    ]);
    const atOnce = state.playAll(['down', 'left', 'up', 'right']);
    for (const { history, board, turnsLeft } of [steps[4], atOnce])
      expect([history, board.snake(2), turnsLeft]).toEqual([
        ['down', 'left', 'up', 'right'],
        atOnce.board.snake(2),
        999,
      ]);
    expect(() => state.playAll(['up'])).toThrow('a list of length 4');
    expect(() => state.playAll(['up', null, 'up', 'up'])).toThrow('playAll() needs a move for seat 1');
    expect(() => state.play('sideways')).toThrow('you can play only up, down, left, right');
  });
});

describe('in a game with secrets', () => {
  test('deals that look the same to a seat give it the same state, and the same refusals', () => {
    const seen = Array.from({ length: 200 }, (_, deal) => {
      const match = newMatch(leduc, {}, deal);
      const { rules, sheet } = match;
      match.enter('raise');
      return {
        card: sheet.progress.position.cards[1],
        all: JSON.stringify([sightOf(rules, sheet.progress, 1), advance(rules, sheet.progress, 'check')]),
      };
    });
    expect(new Set(seen.map(({ all }) => all)).size).toBe(new Set(seen.map(({ card }) => card)).size);
  });

  test('each guess agrees with what the seat knows, and guesses differ', () => {
    const state = stateOf(leduc, newMatch(leduc));
    const guesses = Array.from({ length: 200 }, () => state.sample());
    expect([state.board.card(1), state.board.publicCard()]).toEqual([null, null]);
    expect(new Set(guesses.map(({ board }) => board.card()))).toEqual(new Set([state.board.card()]));
    expect(new Set(guesses.map(({ board }) => board.card(1)))).toEqual(new Set('JQK'));
    expect(new Set(guesses.map(() => state.play('call').play('call').board.publicCard()))).toEqual(
      new Set('JQK'),
    );
    expect(guesses[0].play('raise').board.card(1)).toBe(guesses[0].board.card(1));
  });

  /** Seat 0 takes secret steps until it stops, and seat 1 then guesses how many. */
  const steps = {
    ...dilemma,
    rankBy: undefined,
    rules: () => ({
      start: { steps: 0, toMove: 0, guess: null },
      toMove: ({ toMove }) => toMove,
      legalMoves: (_, seat) => (seat === 0 ? ['step', 'stop'] : ['odd', 'even']),
      play(position, move) {
        if (position.toMove === 1)
          return ['odd', 'even'].includes(move)
            ? { ...position, guess: move }
            : `there were ${position.steps}`;
        return move === 'step' ? { ...position, steps: position.steps + 1 } : { ...position, toMove: 1 };
      },
      outcome: ({ guess }) => guess && { winner: 0, reason: 'guessed' },
      secrets: {
        view: (position, seat) => (seat === 0 ? position : { ...position, steps: null }),
        sample: (view) => ({ ...view, steps: view.steps ?? 0 }),
        isTold: (move) => move !== 'step',
      },
    }),
  };

  test('hidden moves show neither in the history, nor in the count of turns, nor in a careless refusal', () => {
    const [few, many] = [1, 6].map((count) => {
      const { rules, enter } = newMatch(steps);
      const { progress } = enter(...Array(count).fill('step'), 'stop');
      return [sightOf(rules, progress, 1), advance(rules, progress, '?')];
    });
    expect(many).toEqual(few);
    expect(few[0].trail).toEqual({ move: 'stop', before: null });
  });
});
