import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newMatch } from '../../../test/support/rules.ts';
import game from './game.ts';
import { canSlide, MOVES, slide } from './slide.ts';

const sum = (cells) => cells.reduce((total, tile) => total + tile, 0);

test.each([
  [[2, 2, 2, 0], [4, 2, 0, 0], 4],
  [[2, 2, 2, 2], [4, 4, 0, 0], 8],
  [[2, 2, 4, 8], [4, 4, 8, 0], 4],
  [[4, 0, 0, 4], [8, 0, 0, 0], 8],
  [[2, 4, 2, 0], [2, 4, 2, 0], 0],
])('%j slides to %j, in every direction', (before, after, score) => {
  const lines = { left: [0, 1, 2, 3], right: [7, 6, 5, 4], up: [1, 5, 9, 13], down: [14, 10, 6, 2] };
  for (const [move, line] of Object.entries(lines)) {
    const gridOf = (tiles) => Array.from({ length: 16 }, (_, cell) => tiles[line.indexOf(cell)] ?? 0);
    expect(slide({ cells: gridOf(before), score: 0 }, move)).toEqual({ cells: gridOf(after), score });
  }
});

test('a move is legal exactly when it changes the grid, and loses no tile', () => {
  const grid = fc.array(fc.constantFrom(0, 2, 4, 8, 16, 32), { minLength: 16, maxLength: 16 });
  fc.assert(
    fc.property(grid, fc.constantFrom(...MOVES), (cells, move) => {
      const next = slide({ cells, score: 0 }, move).cells;
      expect([canSlide(cells, move), sum(next)]).toEqual([String(next) !== String(cells), sum(cells)]);
    }),
  );
});

test('it starts with two tiles, and one new tile in ten is a 4', () => {
  const tiles = Array.from({ length: 1000 }, (_, deal) =>
    newMatch(game, {}, deal).sheet.progress.position.cells.filter(Boolean),
  ).flat();
  expect(tiles).toHaveLength(2000);
  expect(Math.abs(tiles.filter((tile) => tile === 4).length - 200)).toBeLessThan(40);
});

test('a fault keeps the score so far', () => {
  const { sheet, enter, legalMoves } = newMatch(game);
  for (let turn = 0; turn < 30; turn++) enter(legalMoves()[0]);
  const { score } = sheet.progress.position;
  expect(score).toBeGreaterThan(0);
  expect(enter('sideways').toRecord()).toMatchObject({
    winner: null,
    reason: 'illegal-move',
    ranks: [1],
    scores: [score],
  });
});
