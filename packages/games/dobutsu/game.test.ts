import { expect, test } from 'vitest';
import { perft } from '#core/game/perft.ts';
import { outcomeOf } from '#core/game/progress.ts';
import { afterMoves } from '../../../test/support/rules.ts';
import dobutsu from './game.ts';
import { positionOf } from './position.ts';

const rules = dobutsu.rules({});
const from = (squares, hands = '') => ({
  ...rules,
  start: positionOf(squares.replaceAll('/', ''), hands),
});
function after(moves, start = rules) {
  const last = afterMoves(start, 200, moves.split(' ').filter(Boolean));
  return { position: last.position, board: rules.board(last.position), outcome: outcomeOf(rules, last) };
}

test('the published move counts', () => {
  expect([1, 2, 3, 4, 5, 6, 7].map((depth) => perft(rules, rules.start, depth))).toEqual([
    4, 17, 123, 976, 8122, 71_677, 645_705,
  ]);
});

test('a capture goes to hand, a hen as a chick, and both hands can be seen', () => {
  expect(after('2c2b 2a3b 2b2a+').board.fen()).toBe('g+Ce/l2/3/ELG[C] b');
  const { board } = after('2c2b 2a3b 2b2a+ 3a2a');
  expect([board.hand(0), board.hand(1)]).toEqual([0, 1].map(() => ({ chick: 1, elephant: 0, giraffe: 0 })));
  expect([board.pieceAt('2a'), board.pieceAt('2b'), board.pieceAt('zz')]).toEqual([
    { animal: 'giraffe', owner: 1, square: '2a' },
    null,
    null,
  ]);
});

test.each([
  ['capturing the lion wins', rules, '2c2b 3a3b 2b2a+', { winner: 0, reason: 'lion-captured' }],
  ['a safe try wins at once', from('.../L../.../..l'), '3b3a', { winner: 0, reason: 'try' }],
  ['a try under attack does not', from('.g./L../..l/C..'), '3b3a', null],
  ['nor does surviving it', from('.g./L../..l/C..'), '3b3a 1c1b', null],
  ['the second occurrence is no draw', rules, '1d1c 3a3b 1c1d 3b3a', null],
  ['the third is', rules, '1d1c 3a3b 1c1d 3b3a 1d1c 3a3b 1c1d 3b3a', { winner: null, reason: 'repetition' }],
])('%s', (_, start, moves, outcome) => {
  expect(after(moves, start).outcome).toEqual(outcome);
});

test('a player with no move at all has lost', () => {
  expect(after('', from('CC./.../.../..l')).outcome).toEqual({ winner: 1, reason: 'no-move' });
  expect(after('', from('CC./.../.../..l', 'G')).outcome).toBeNull();
});

test.each([
  ['', '2c2a', 'your chick does not move that way'],
  ['', '2b2c', 'you have no piece on 2b'],
  ['', '2d1d', 'your own piece stands on 1d'],
  ['', '2c2b+', 'leave out the +'],
  ['', 'C*1b', 'you have no chick in hand'],
  ['', 'c*1b', 'that is not a move'],
  ['2c2b 2a3b', '2b2a', 'Write 2b2a+'],
  ['2c2b 2a3b', 'C*2b', '2b is taken'],
])('after "%s", %s is refused: %s', (moves, move, reason) => {
  expect(rules.play(after(moves).position, move)).toContain(reason);
});
