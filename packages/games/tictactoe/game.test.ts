import { expect, test } from 'vitest';
import { advance, legalMovesOf, outcomeOf, startOf } from '#core/game/progress.ts';
import { StrategyState } from '#core/game/strategy-state.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { table } from '../../../test/support/table.ts';
import { decidePlay as minimax } from '../house/minimax.ts';
import { loadGame } from '../load.ts';
import tictactoe from './game.ts';

const rules = tictactoe.rules({ position: '.../.../...' });

test('there are 255,168 games and 5,478 positions', () => {
  const endings = { 0: 0, 1: 0, null: 0 };
  const positions = new Set();
  function walk(position) {
    positions.add(position.cells);
    const outcome = rules.outcome(position);
    if (outcome !== null) endings[outcome.winner]++;
    else for (const move of rules.legalMoves(position)) walk(rules.play(position, move));
  }
  walk(rules.start);
  expect(endings).toEqual({ 0: 131_184, 1: 77_904, null: 46_080 });
  expect(positions.size).toBe(5478);
});

test.each([0, 1])('minimax never loses from seat %i, against every possible line', (seat) => {
  const winners = new Set();
  function walk(progress) {
    const outcome = outcomeOf(rules, progress);
    if (outcome !== null) return winners.add(outcome.winner);
    const state = new StrategyState({ rules, seat, timeLeftMs: () => 500 }, progress);
    for (const move of state.toMove === seat ? [minimax(state)] : legalMovesOf(rules, progress))
      walk(advance(rules, progress, move));
  }
  for (let seed = 0; seed < 5; seed++) {
    Math.random = seededRandom(seed, seat);
    walk(startOf({}, rules, { maxTurns: 9, seats: 2 }));
  }
  expect(winners).toEqual(new Set([seat, null]));
});

const { game, play, house } = table({}, await loadGame('tictactoe'));

test.each([
  ['XOX/X.O/..O', ['6']],
  ['X../..O/.XO', ['2']],
  ['X../..O/OX.', ['1', '4']],
])('in the sandbox, minimax finds the move in %s', async (position, right) => {
  const [first, second] = await Promise.all(['minimax', 'random'].map(house));
  for (const seed of [1, 2, 3, 4])
    expect(right).toContain((await play(first, { second, seed, rules: { position } })).moves[0]);
});

test('lucid takes a win in one', async () => {
  const lucid = await house('lucid');
  for (const seed of [1, 2, 3, 4]) {
    expect((await play(lucid, { second: lucid, seed, rules: { position: 'XX./OO./...' } })).moves).toEqual([
      '2',
    ]);
  }
});

test.each([
  ['XXX', 'three rows'],
  ['XX./.../...', 'X moves first'],
  ['XXX/OO./...', 'over before it starts'],
])('the position %s is refused', (position, message) => {
  expect(() => makeMatchSettings(game.game, { rules: { position } })).toThrow(message);
});
