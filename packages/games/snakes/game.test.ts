import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newMatch } from '../../../test/support/rules.ts';
import snakes from './game.ts';

/** A snake is its cells from the head, such as `11 10 10`, with its health after a colon. */
function from(bodies, food = '') {
  const cells = (text) =>
    text
      .split(' ')
      .filter(Boolean)
      .map((cell) => [...cell].map(Number));
  const position = JSON.stringify({
    food: cells(food),
    snakes: bodies
      .map((each) => each.split(':'))
      .map(([body, health = 50]) => ({ body: cells(body), health: Number(health) })),
  });
  return newMatch(snakes, { seats: bodies.length, rules: { size: 7, foodChance: 0, minFood: 0, position } });
}
const boardOf = ({ rules, sheet }) => rules.board(sheet.progress.position, 0);
const FAR = '66 65 64';

test.each([
  ['the rim', ['01 11 21', FAR], 'left left', [2, 1]],
  ['its own neck', ['11 21 31', FAR], 'right left', [2, 1]],
  ["another's body", ['55 45 35', FAR], 'right left', [2, 1]],
  ['starving', ['11 21 31:1', FAR], 'up left', [2, 1]],
  ['equal heads', ['11 01 00', '31 41 51'], 'right left', [1, 1]],
  ['a longer head', ['11 01 00', '31 41 51 61'], 'right left', [2, 1]],
  ['a tail that has just grown', ['11 01 00', '23 22 21 21'], 'right up', [2, 1]],
  ['a tail that moves away', ['11 01 00', '23 22 21'], 'right up', undefined],
  ['a body that starves at the same time', ['12 02 01', '23 22 21:1'], 'right up', [1, 2]],
])('%s', (_, bodies, moves, ranks) => {
  expect(
    from(bodies)
      .enter(...moves.split(' '))
      .toRecord().ranks,
  ).toEqual(ranks);
});

test('food saves a snake on its last turn, and makes it grow at the tail', () => {
  const match = from(['11 21 31:1', FAR], '12 33');
  match.enter('up', 'left');
  expect(boardOf(match).snake(0)).toEqual({
    body: [
      [1, 2],
      [1, 1],
      [2, 1],
      [2, 1],
    ],
    health: 100,
  });
  expect([boardOf(match).snake(1).health, boardOf(match).food()]).toEqual([49, [[3, 3]]]);
});

test('a fault is last, even behind a snake that went out before it, and the others play on', () => {
  const { enter } = from(['01 11 21', '33 32 31', '53 52 51', FAR]);
  enter('left', 'up', 'up', 'left');
  expect(enter(null, 'up', 'left').toMove).toBe(2);
  expect(enter('down', 'left').toRecord()).toMatchObject({
    format: 2,
    ranks: [3, 4, 2, 1],
    winner: 3,
    reason: 'last-snake',
    seats: [0, 1, 2, 3, 1, 2, 3, 2, 3],
    faults: [{ seat: 1, decision: 4, reason: 'crash' }],
  });
});

test('at the start, every snake has its own cell, and food is on none', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 8 }),
      fc.integer({ min: 7, max: 25 }),
      fc.nat(),
      (seats, size, deal) => {
        const board = boardOf(newMatch(snakes, { seats, rules: { size } }, deal));
        const cells = [
          ...Array.from({ length: seats }, (_, seat) => board.snake(seat).body[0]),
          ...board.food(),
        ];
        expect(new Set(cells.map(String)).size).toBe(cells.length);
        expect(cells.flat().every((line) => line >= 0 && line < size)).toBe(true);
        expect(board.food()).toHaveLength(seats > 4 && size < 11 ? 1 : seats + 1);
      },
    ),
  );
});

test.each([
  ['{', 'a position is JSON'],
  ['{"food":[],"snakes":[null]}', 'has 1 snakes, and the match has 2'],
  ['{"food":[[11,0]],"snakes":[null,null]}', '[11,0] is not on a board of size 11'],
])('the position %s is refused', (position, message) => {
  expect(() => newMatch(snakes, { seats: 2, rules: { position } })).toThrow(message);
});
