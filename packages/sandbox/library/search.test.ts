import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { sightOf, startOf } from '#core/game/progress.ts';
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import { seededRandom } from '#core/random.ts';
import leduc from '#games/leduc/game.ts';
import snakes from '#games/snakes/game.ts';
import tictactoe from '#games/tictactoe/game.ts';
import dilemma from '../../../examples/dilemma/game.ts';
import { newMatch } from '../../../test/support/rules.ts';
import { alphaBeta, breadthFirst, monteCarlo, WIN } from './search.ts';

describe('breadth-first search, on the 3 x 3 sliding puzzle', () => {
  const SOLVED = '12345678_';
  function neighbours(tiles) {
    const gap = tiles.indexOf('_');
    const near = [gap - 3, gap + 3, gap % 3 > 0 ? gap - 1 : -1, gap % 3 < 2 ? gap + 1 : -1].filter(
      (at) => at >= 0 && at < 9,
    );
    return near.map((at) =>
      tiles.replace(/./g, (tile) => (tile === '_' ? tiles[at] : tile === tiles[at] ? '_' : tile)),
    );
  }

  test('reaches 181,440 states, 31 moves at worst', () => {
    expect(breadthFirst({ start: SOLVED, neighbours })).toEqual({ path: null, visited: 181_440, depth: 31 });
  });

  test('solves one of the two hardest in 31 real moves', () => {
    const { path, depth } = breadthFirst({
      start: '8672543_1',
      neighbours,
      isGoal: (tiles) => tiles === SOLVED,
    });
    expect([depth, path.length, path[0], path[31]]).toEqual([31, 32, '8672543_1', SOLVED]);
    for (let step = 0; step < 31; step++) expect(neighbours(path[step])).toContain(path[step + 1]);
  });

  test('tells arrays apart by their content', () => {
    const ring = ([n]) => [[(n + 1) % 5]];
    expect(breadthFirst({ start: [0], neighbours: ring })).toMatchObject({ visited: 5, depth: 4 });
  });
});

describe('alpha-beta', () => {
  /** A made-up game: a seeded tree with early endings, and turns that do not always alternate. */
  function tree(seed, timeLeftMs = () => 500) {
    const rules = {
      start: { node: 1 },
      toMove: ({ node }) => (node === 1 || seededRandom(seed, node)() < 0.5 ? 0 : 1),
      legalMoves: () => ['0', '1', '2'],
      play: ({ node }, move) => ({ node: 3 * node + Number(move) }),
      outcome({ node }) {
        const roll = node === 1 ? 1 : seededRandom(seed + 1, node)();
        return roll < 0.12 ? { winner: [0, 1, null][Math.floor(roll / 0.04)], reason: 'end' } : null;
      },
      board: ({ node }) => Math.round(20 * seededRandom(seed + 2, node)()) - 10,
    };
    return new StrategyState({ rules, seat: 0, timeLeftMs }, startOf({}, rules, { maxTurns: 8, seats: 2 }));
  }
  const evaluate = (state) => state.board;
  function minimax(state, depth) {
    const outcome = state.outcome();
    if (outcome !== null)
      return outcome.winner === null ? 0 : (1 - 2 * outcome.winner) * (WIN - state.history.length);
    if (depth === 0) return evaluate(state);
    return Math[state.toMove === 0 ? 'max' : 'min'](
      ...state.legalMoves().map((move) => minimax(state.play(move), depth - 1)),
    );
  }

  test('finds the value that plain minimax finds', async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 5 }), (seed, maxDepth) => {
        const { move, score } = alphaBeta(tree(seed), { evaluate, maxDepth });
        expect(score + 0).toBe(minimax(tree(seed), maxDepth) + 0);
        expect(minimax(tree(seed).play(move), maxDepth - 1) + 0).toBe(score + 0);
      }),
    );
  });

  test('stops at its reserve with a legal move, however little time there is', async () => {
    await fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 0, max: 200 }), (seed, budget) => {
        let left = budget;
        const slowly = (state) => {
          left--;
          return evaluate(state);
        };
        expect(['0', '1', '2']).toContain(
          alphaBeta(
            tree(seed, () => left),
            { evaluate: slowly, reserveMs: 10 },
          ).move,
        );
        expect(left).toBeGreaterThanOrEqual(Math.min(budget, 10));
      }),
    );
  });

  test('says so when the evaluation is no number', () => {
    expect(() => alphaBeta(tree(1), { evaluate: () => undefined })).toThrow(
      'evaluate() must return a number',
    );
  });
});

describe('Monte Carlo tree search', () => {
  beforeEach(() => void vi.spyOn(Math, 'random').mockImplementation(seededRandom(1, 0)));
  afterEach(() => vi.restoreAllMocks());

  function stateOf(game, { sheet, rules }, timeLeftMs = () => 500) {
    const viewpoint = viewpointOf(game, sheet.toRecord().settings, sheet.toMove, timeLeftMs);
    return StrategyState.of(viewpoint, sightOf(rules, sheet.progress, sheet.toMove));
  }
  const moveIn = (game, match) => monteCarlo(stateOf(game, match), { playouts: 600 }).move;

  test('blocks a line', () => {
    expect(moveIn(tictactoe, newMatch(tictactoe, { rules: { position: 'XX./.O./...' } }))).toBe('2');
  });

  test('does not imagine that a seat which moves at the same time can answer its move', () => {
    expect(moveIn(dilemma, newMatch(dilemma, { rules: { rounds: 1 } }))).toBe('defect');
  });

  test('finds the one way out of a corner', () => {
    const bodies = [
      [
        [0, 0],
        [1, 0],
        [2, 0],
      ],
      [
        [5, 5],
        [5, 4],
        [5, 3],
      ],
    ];
    const position = JSON.stringify({ food: [], snakes: bodies.map((body) => ({ body, health: 50 })) });
    expect(moveIn(snakes, newMatch(snakes, { seats: 2, rules: { position } }))).toBe('up');
  });

  test('never folds a pair, on guessed cards', () => {
    const match = Array.from({ length: 50 }, (_, deal) =>
      newMatch(leduc, { rules: { hands: 1 } }, deal),
    ).find(
      ({
        sheet: {
          progress: { position },
        },
      }) => position.cards[1] >> 1 === position.publicCard >> 1,
    );
    match.enter('call', 'call', 'raise');
    expect(moveIn(leduc, match)).toBe('raise');
  });

  test('gives a legal move even with no time', () => {
    expect(monteCarlo(stateOf(leduc, newMatch(leduc), () => 0))).toEqual({
      move: 'call',
      score: 0,
      playouts: 0,
    });
  });
});
