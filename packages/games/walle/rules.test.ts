import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { perft } from '#core/game/perft.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { plainWalle } from '../../../test/support/plain-walle.ts';
import walle from './game.ts';
import { distance } from './paths.ts';

const settingsWith = (chosen) => makeMatchSettings(walle, { rules: chosen }).rules;
const SMALL = { rows: 5, cols: 5, placement: false };
const LONG = { ...SMALL, wallLength: 2 };

function after(moves, chosen = {}) {
  const rules = walle.rules(settingsWith(chosen));
  let position = rules.start;
  for (const move of moves.split(' ').filter(Boolean)) {
    position = rules.play(position, move);
    expect(position, move).toBeTypeOf('object');
  }
  return { rules, position, board: rules.board(position) };
}

test.each([
  [{}, [9, 81, 14_643, 2_632_414]],
  [{ rows: 9, wallLength: 2, placement: false }, [131, 16_677, 2_062_264]],
])('the published move counts, with %o', (chosen, counts) => {
  const { rules, position } = after('', chosen);
  expect(counts.map((_, index) => perft(rules, position, index + 1))).toEqual(counts);
});

describe('the pawn to move', () => {
  test.each([
    ['in a corner', {}, 'i,0,0 i,10,8', '0,1 1,0'],
    ['behind a wall', {}, 'i,0,4 i,10,4 d,1,4 b,1,4,S', '0,4 1,3 1,5'],
    ['jumps straight', SMALL, 'd,1,2 d,3,2 d,2,2', '1,2 3,1 3,3 4,2'],
    ['jumps sideways with a wall behind', SMALL, 'd,1,2 d,3,2 d,2,2 b,3,2,S', '1,2 2,1 2,3 3,1 3,3'],
    ['but not through a wall', SMALL, 'd,1,2 d,3,2 d,2,2 b,3,2,S b,3,2,W b,0,0,E', '1,2 2,1 2,3 3,3'],
    [
      'jumps sideways with the rim behind',
      SMALL,
      'd,1,2 b,0,0,E d,2,2 b,1,0,E d,3,2 b,2,0,E',
      '2,2 3,1 3,3 4,1 4,3',
    ],
    ['does not jump a wall between', SMALL, 'd,1,2 d,3,2 d,2,2 b,2,2,S', '1,2 2,1 2,3'],
    ['jumps along a row', SMALL, 'd,1,2 d,3,2 d,2,2 d,3,3 b,0,0,E d,2,3', '1,2 2,1 2,4 3,2'],
  ])('%s', (_, chosen, moves, expected) => {
    const { rules, position } = after(moves, chosen);
    const steps = rules.legalMoves(position).filter((move) => move[0] === 'd');
    expect(
      steps
        .map((move) => move.slice(2))
        .sort()
        .join(' '),
    ).toBe(expected);
  });
});

test.each(
  [
    ['', 'd,1,4', 'your first turn must place your pawn, with a move such as i,0,4', {}],
    ['i,0,4', 'i,0,3', 'player 1 places its pawn on row 10, with a move such as i,10,4', {}],
    ['i,0,4 i,10,4', 'i,0,3', 'your pawn is already on the board', {}],
    ['', 'd, 1, 2', 'a move has no spaces or line breaks. Write d,1,2'],
    ['', 'd,1,2\n', 'a move has no spaces or line breaks. Write d,1,2'],
    ['', 'D,1,2', 'the first letter is lower case and a side (N, S, W, E) is upper case. Write d,1,2'],
    ['', 'b,1,2,n', 'Write b,1,2,N'],
    ['', 'd,01,2', 'a number has no leading zero. Write d,1,2'],
    ['', 'd,undefined,2', 'a value in your move is undefined'],
    ['', '', 'that is not a move'],
    ['', 'b,1,2', 'that is not a move'],
    ['', 'd,-1,2', 'that cell is off the board: rows go from 0 to 4 and columns from 0 to 4'],
    ['', 'd,0,5', 'that cell is off the board'],
    ['', 'd,0,2', 'your pawn is already there'],
    ['', 'd,1,3', 'that cell is not next to the pawn at 0,2. Your pawn can go to 1,2 or 0,1 or 0,3'],
    ['b,0,2,S d,3,2', 'd,1,2', 'a wall stands between your pawn at 0,2 and that cell'],
    ['d,1,2 d,3,2 d,2,2', 'd,2,2', 'the other pawn stands on that cell'],
    ['d,1,2 d,3,2 d,2,2', 'd,2,1', 'goes sideways only when a wall or the rim is behind'],
    ...['b,0,1,N', 'b,4,1,S', 'b,1,0,W', 'b,1,4,E'].map((move) => ['', move, 'is the rim of the board']),
    ['b,1,1,S', 'b,2,1,N', 'there is already a wall there'],
    ['b,0,2,W b,0,2,E', 'b,0,2,S', 'that wall would leave your own pawn with no path to its goal'],
    ['b,4,2,W b,4,2,E', 'b,4,2,N', 'that wall would leave the other pawn with no path to its goal'],
    ['b,1,1,S d,3,2', 'b,2,2,S', 'you have no walls left', { ...SMALL, walls: 1 }],
    ['b,1,1,S', 'b,1,1,E', 'that wall would cross another', LONG],
    ['b,1,1,S', 'b,1,2,S', 'that wall would overlap another', LONG],
    ['b,1,1,E', 'b,0,2,W', 'that wall would overlap another', LONG],
    ['', 'b,1,4,S', 'would stick out of the board', LONG],
  ].map(([moves, move, reason, chosen = SMALL]) => [moves, move, reason, chosen]),
)('after "%s", %j is refused: %s', (moves, move, reason, chosen) => {
  const { rules, position } = after(moves, chosen);
  expect(rules.play(position, move)).toContain(reason);
});

test('a wall has two spellings, and shows in both its cells', () => {
  expect(after('i,0,4 i,10,4 b,6,7,N').position).toEqual(after('i,0,4 i,10,4 b,5,7,S').position);
  const { board } = after('i,0,4 i,10,4 b,6,7,S b,6,7,W');
  expect(
    board.getBoardState().flatMap((row, l) => row.flatMap((sum, c) => (sum ? `${l},${c}=${sum}` : []))),
  ).toEqual(['6,6=1', '6,7=12', '7,7=2']);
  expect([
    board.isNorthWall(6, 7),
    board.isSouthWall(6, 7),
    board.isWestWall(6, 7),
    board.isEastWall(6, 7),
  ]).toEqual([false, true, true, false]);
  expect([
    board.isNorthWall(0, 0),
    board.isEastWall(0, 8),
    board.isSouthWall(-1, 3),
    board.wallsLeft(0),
  ]).toEqual([false, false, false, 9]);
});

test('the board answers before placement and off its edges', () => {
  const before = after('').board;
  expect([
    before.currentPosition(0),
    before.shortestPath(0),
    before.possiblePawnMoves(1),
    before.canPutWall(3, 3, 'S'),
  ]).toEqual([null, [], [], false]);
  const { board } = after('i,0,0 i,10,4');
  expect([
    board.canMovePawn(0, 1, 0),
    board.canMovePawn(0, 0, 9),
    board.canMovePawn(0, -1, 0),
    board.canPutWall(11, 0, 'N'),
    board.canPutWall(1.5, 0, 'S'),
    board.canPutWall(1, 1, 'X'),
  ]).toEqual([true, false, false, false, false, false]);
  expect(() => board.wallsLeft(2)).toThrow('A player is the number 0 or 1, not 2');
});

test('either seat wins on the far row', () => {
  const outcomeAfter = (moves) => {
    const { rules, position } = after(moves, { rows: 3, cols: 3, placement: false });
    return rules.outcome(position);
  };
  expect(outcomeAfter('d,1,1')).toBeNull();
  expect(outcomeAfter('d,1,1 d,0,1')).toEqual({ winner: 1, reason: 'goal' });
  expect(outcomeAfter('d,0,0 d,2,2 d,1,0 d,1,2 d,2,0')).toEqual({ winner: 0, reason: 'goal' });
});

test('the engine agrees with the plain version, under any settings', async () => {
  const shapes = fc.oneof(
    fc.record({ rows: fc.integer({ min: 3, max: 7 }), cols: fc.integer({ min: 2, max: 7 }) }),
    fc.constantFrom({ rows: 3, cols: 25 }, { rows: 25, cols: 2 }, { rows: 11, cols: 9 }),
  );
  const options = fc.record({
    walls: fc.constantFrom(0, 3, 10, 40),
    wallLength: fc.constantFrom(1, 2),
    placement: fc.boolean(),
  });
  await fc.assert(
    fc.property(shapes, options, fc.nat(), (shape, chosen, seed) => {
      const settings = settingsWith({ ...shape, ...chosen });
      const [rules, plain, random] = [walle.rules(settings), plainWalle(settings), seededRandom(seed, 0)];
      let [position, twin] = [rules.start, plain.start];
      for (let turn = 0; turn < 60 && rules.outcome(position) === null; turn++) {
        const moves = rules.legalMoves(position);
        const board = rules.board(position);
        expect(moves.toSorted().join(' ')).toBe(plain.legalMoves(twin).sort().join(' '));
        expect(board.getBoardState().join(' ')).toBe(twin.sums.join(' '));
        for (const seat of [0, 1].filter((each) => twin.pawns[each] !== null)) {
          expect(board.shortestPath(seat)).toHaveLength(plain.distance(twin.sums, twin.pawns[seat], seat));
          expect(board.possiblePawnMoves(seat).sort()).toEqual(plain.pawnMoves(twin, seat).sort());
        }
        const [l, c, side] = [
          Math.floor(random() * shape.rows),
          Math.floor(random() * shape.cols),
          random() < 0.5 ? 'S' : 'E',
        ];
        expect(board.canPutWall(l, c, side)).toBe(moves.includes(`b,${l},${c},${side}`));

        // `play` takes a short cut in the position that was last listed, which a copy is not.
        for (const move of [`b,${l},${c},${side}`, `d,${l},${c}`])
          expect(rules.play(position, move)).toEqual(rules.play({ ...position }, move));

        const pool = random() < 0.4 ? moves.filter((move) => move[0] !== 'b') : moves;
        const move = pool[Math.floor(random() * pool.length)];
        [position, twin] = [rules.play(position, move), plain.play(twin, move)];
      }
      expect(plain.legalMoves(twin).length === 0).toBe(rules.outcome(position) !== null);
    }),
    { numRuns: 60 },
  );
});

test('any text is either a listed move, a wall by its other name, or refused with a reason', async () => {
  const { rules, position } = after('b,1,1,S d,3,2', SMALL);
  const listed = rules.legalMoves(position);
  const nearMisses = fc.stringMatching(/^ ?[idbD],-?0?[0-5],[0-5](,[NSWEn])?\n?$/);
  await fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), nearMisses, fc.constantFrom(...listed)), (text) => {
      const result = rules.play(position, text);
      const usual = text
        .replace(/^b,([1-4]),(\d),N$/, (_, l, c) => `b,${l - 1},${c},S`)
        .replace(/^b,(\d),([1-4]),W$/, (_, l, c) => `b,${l},${c - 1},E`);
      expect(typeof result === 'string' && result.length > 10).toBe(!listed.includes(usual));
    }),
    { numRuns: 3000 },
  );
});

test.each([SMALL, LONG])('the quick distance is the length of a shortest path, in %o', (chosen) => {
  const settings = settingsWith(chosen);
  const rules = walle.rules(settings);
  const random = seededRandom(1, 0);
  for (let turn = 0, position = rules.start; turn < 2000; turn++) {
    for (const seat of [0, 1])
      expect(distance(settings, position.walls, position.pawns[seat], seat)).toBe(
        rules.board(position).shortestPath(seat).length,
      );
    const moves = rules.legalMoves(position);
    position = rules.play(position, moves[Math.floor(random() * moves.length)]);
    if (rules.outcome(position) !== null || turn % 40 === 0) position = rules.start;
  }
});
