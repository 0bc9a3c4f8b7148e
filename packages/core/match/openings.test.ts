import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadGames } from '#games/load.ts';
import { afterMoves } from '../../../test/support/rules.ts';
import { advance, legalMovesOf, outcomeOf } from '../game/progress.ts';
import { makeLevelOpenings, openingsOfPairing } from './openings.ts';
import { makeMatchSettings } from './settings.ts';

// A game of chance has no openings.
const games = new Map([...(await loadGames())].filter(([, { game }]) => !game.hasChance));
const mixed = (id, matchesPerPairing, seed) => {
  const { game } = games.get(id);
  return openingsOfPairing(game, { ...makeMatchSettings(game), openings: 'mixed', matchesPerPairing }, seed);
};

/** The rules, and where each of some level openings leads. */
function afterOpenings(id, count) {
  const { game } = games.get(id);
  const settings = makeMatchSettings(game);
  const rules = game.rules(settings.rules);
  const openings = makeLevelOpenings(game, settings, count, 1);
  return [rules, openings.map((moves) => afterMoves(rules, settings.maxTurns, moves))];
}

test('mixed openings begin with the standard start, and the others all differ', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...games.keys()),
      fc.integer({ min: 1, max: 11 }),
      fc.nat(),
      (id, matches, seed) => {
        const openings = mixed(id, matches, seed);
        const turns = games.get(id).game.openingTurns;
        expect(openings.map(({ length }) => length)).toEqual([
          0,
          ...Array(Math.ceil(matches / 2) - 1).fill(turns),
        ]);
        expect(new Set(openings.map(String)).size).toBe(openings.length);
      },
    ),
    { numRuns: 30 },
  );
});

test('a seed keeps its mixed openings, since archives are verified against them', () => {
  expect(
    Object.fromEntries([...games.keys()].map((id) => [id, mixed(id, 10, 7).join(' | ')])),
  ).toMatchInlineSnapshot(`
    {
      "chess": " | c2c4,f7f6,a2a4,g8h6 | f2f4,h7h6,a2a4,c7c5 | d2d3,b8c6,g1h3,c6b4 | g1h3,b8c6,c2c4,b7b6",
      "dobutsu": " | 2d1c,2a3b | 2d3c,2a1b | 2d1c,2b2c | 2c2b,2a2b",
      "quoridor": " | b,5,6,E,b,5,4,E | b,4,1,S,b,2,6,S | b,1,7,S,b,5,7,S | b,0,6,S,b,1,3,S",
      "tictactoe": " | 1,2 | 5,8 | 3,6 | 2,4",
      "walle": " | i,0,6,i,10,6,b,5,3,E,b,3,6,E | i,0,2,i,10,6,b,1,0,E,b,1,5,E | i,0,5,i,10,8,b,1,3,S,b,5,3,S | i,0,8,i,10,6,b,3,4,S,b,9,0,E",
    }
  `);
});

test('a game with few openings still gives as many as are asked for', () => {
  expect(mixed('tictactoe', 1000, 1)).toHaveLength(500);
});

test('no opening of tic-tac-toe is won with best play', () => {
  const [rules, starts] = afterOpenings('tictactoe', 12);
  const value = (progress) => {
    const outcome = outcomeOf(rules, progress);
    if (outcome !== null) return outcome.winner === null ? 0 : 1 - 2 * outcome.winner;
    const values = legalMovesOf(rules, progress).map((move) => value(advance(rules, progress, move)));
    return (rules.toMove(progress.position) === 0 ? Math.max : Math.min)(...values);
  };
  expect(starts.map(value)).toEqual(Array(12).fill(0));
});

test.each(['walle', 'quoridor'])('no opening of %s gives a head start', (id) => {
  const [rules, starts] = afterOpenings(id, 100);
  for (const board of starts.map(({ position }) => rules.board(position)))
    expect([board.shortestPath(0).length, board.wallsLeft(0)]).toEqual([
      board.shortestPath(1).length,
      board.wallsLeft(1),
    ]);
});

test('no opening of chess has lost a piece, or loses one at once', () => {
  const [rules, starts] = afterOpenings('chess', 30);
  const nexts = starts.flatMap((start) =>
    legalMovesOf(rules, start).map((move) => advance(rules, start, move)),
  );
  expect(new Set(nexts.map(({ position }) => rules.board(position).pieces().length))).toEqual(new Set([32]));
});
