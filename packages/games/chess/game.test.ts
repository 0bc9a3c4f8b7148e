import { Chess } from 'chess.js';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { perft } from '#core/game/perft.ts';
import { outcomeOf } from '#core/game/progress.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { afterMoves } from '../../../test/support/rules.ts';
import chess from './game.ts';
import { makePgn } from './pgn.ts';

const START = chess.settings.fen.default;
const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';
function after(fen, moves) {
  const rules = chess.rules({ fen });
  const last = afterMoves(rules, 300, moves.split(' ').filter(Boolean));
  return { rules, position: last.position, outcome: outcomeOf(rules, last) };
}

test.each([
  [START, [20, 400, 8902, 197_281]],
  [KIWIPETE, [48, 2039, 97_862]],
  ['8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1', [14, 191, 2812, 43_238, 674_624]],
  ['r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1', [6, 264, 9467, 422_333]],
  ['rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8', [44, 1486, 62_379]],
  // Draws are ignored by the count.
  ['4k3/8/8/8/8/8/8/4K3 w - - 100 80', [5, 25]],
])('the move counts from %s', (fen, counts) => {
  const rules = chess.rules({ fen });
  expect(counts.map((_, index) => perft(rules, rules.start, index + 1))).toEqual(counts);
});

test.each([
  [START, 'f2f3 e7e5 g2g4 d8h4', 1, 'checkmate'],
  ['7k/8/8/6Q1/8/8/8/K7 w - - 0 1', 'g5g6', null, 'stalemate'],
  [START, 'g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8', null, 'repetition'],
  ['7k/8/8/8/8/8/R7/K7 w - - 99 80', 'a2a3', null, 'fifty-moves'],
  ['7k/8/6K1/8/8/8/8/R7 w - - 99 80', 'a1a8', 0, 'checkmate'],
  ['7k/8/8/8/8/8/r7/KN6 w - - 0 1', 'a1a2', null, 'insufficient-material'],
])('from %s, %s ends the match', (fen, moves, winner, reason) => {
  expect(after(fen, moves).outcome).toEqual({ winner, reason });
});

test('the rules agree with chess.js, move by move and in its order', () => {
  const starts = [
    START,
    KIWIPETE,
    '4k3/P6p/8/8/8/8/p6P/4K3 b - - 0 1',
    '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w',
    'r3k3/8/8/8/8/8/8/4K2R w Kq - 80 9',
    '2b1k3/8/8/8/8/8/6n1/4KB2 w',
  ];
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(...starts), (seed, fen) => {
      const [rules, twin, random] = [chess.rules({ fen }), new Chess(fen), seededRandom(seed, 0)];
      const played = [];
      for (let position = rules.start; played.length < 40 && !twin.isGameOver(); ) {
        const moves = twin.moves({ verbose: true }).map(({ lan }) => lan);
        expect(rules.legalMoves(position)).toEqual(moves);
        // Taking a move back leads to repetitions.
        const back = played.at(-2)?.replace(/(..)(..)/, '$2$1');
        played.push(
          moves.includes(back) && random() < 0.6 ? back : moves[Math.floor(random() * moves.length)],
        );
        twin.move(played.at(-1));
        position = rules.play(position, played.at(-1));
        const board = rules.board(position);
        const to = played.at(-1).slice(2, 4);
        expect([
          board.fen(),
          board.isCheck(),
          board.isAttacked(to, 0),
          board.isAttacked(to, 1),
          (rules.outcome(position) ?? rules.drawn(position)) !== null,
        ]).toEqual([
          twin.fen(),
          twin.isCheck(),
          twin.isAttacked(to, 'w'),
          twin.isAttacked(to, 'b'),
          twin.isGameOver(),
        ]);
      }
    }),
    { numRuns: 20 },
  );
});

test.each([
  [START, 'Nf3', 'that is not a UCI move'],
  [START, 'e7e5', 'you have no piece on e7'],
  [START, 'g1g3', 'your knight on g1 can go only to f3, h3'],
  [START, 'e2e4q', 'Write e2e4'],
  ['7k/P7/8/8/8/8/8/K7 w - - 0 1', 'a7a8', 'as in a7a8q'],
  ['r6k/8/8/8/8/8/7P/K7 w - - 0 1', 'h2h3', 'you are in check, and your pawn on h2 has no legal move'],
])('in %s, %s is refused: %s', (fen, move, reason) => {
  const { rules, position } = after(fen, '');
  expect(rules.play(position, move)).toContain(reason);
});

test.each([
  ['nonsense', 'Invalid FEN'],
  [`4k3/8/8/8/8/8/8/R3K3 w - - 0 ${'9'.repeat(20)}`, 'at most 15 digits'],
  ['1n2k1n1/8/8/8/8/8/8/1N2K1N1 w KQkq - 0 1', 'the castling right K needs its king and rook at home'],
  ['4k3/8/8/3P4/8/8/8/4K3 w - e6 0 1', 'no pawn has just passed e6'],
  ['R3k3/8/8/8/8/8/8/4K3 w - - 0 1', 'not to move is in check'],
  ['4k3/8/8/8/8/8/8/4K3 w - - 0 1', 'over before it starts (insufficient-material)'],
])('a contest cannot start from %s', (fen, message) => {
  expect(() => makeMatchSettings(chess, { rules: { fen } })).toThrow(message);
});

test('a match exports as PGN that reads back, names and starting position included', () => {
  const fen = '4k3/P6p/8/8/8/8/p6P/4K3 b - - 0 1';
  const moves = ['a2a1n', 'a7a8q'];
  const pgn = makePgn({
    players: ['The "A" \\ team', 'Zoé'],
    moves,
    winner: 0,
    reason: 'timeout',
    settings: { rules: { fen } },
  });
  const reader = new Chess();
  reader.loadPgn(pgn);
  expect(reader.getHeaders()).toMatchObject({
    White: "The 'A'   team",
    Black: 'Zoé',
    Result: '1-0',
    FEN: fen,
  });
  expect(reader.history()).toEqual(['a1=N', 'a8=Q+']);
});

test.each([
  ['castling on both sides', 'r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 7', 'e1g1 e8c8', '7. O-O O-O-O'],
  ['castling with check', '5k2/8/8/8/8/8/8/4K2R w K - 0 1', 'e1g1', '1. O-O+'],
  ['en passant', '4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 9', 'd4e3 e1e2', '9... dxe3 10. Ke2'],
  ['a capture that promotes', '1n2k3/P1P5/8/8/8/8/8/4K3 w - - 0 1', 'a7b8r', '1. axb8=R+'],
  ['a piece named by its file', '7k/8/8/8/Q7/8/8/Q1Q4K b - - 0 1', 'h8g8 c1c2', '1... Kg8 2. Qcc2'],
  ['by its rank', '6k1/8/8/8/Q7/8/8/Q1Q4K w - - 0 1', 'a4a3', '1. Q4a3'],
  ['by both', '6k1/8/8/8/Q7/8/8/Q1Q4K w - - 0 1', 'a1a3', '1. Qa1a3'],
  ['by neither, if its twin is pinned', '4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1', 'b1c3', '1. Nc3'],
  ['a mate', START, 'f2f3 e7e5 g2g4 d8h4', '1. f3 e5 2. g4 Qh4#'],
  ['a match lost before its first move', START, '', ''],
])('PGN writes %s', (_, fen, moves, text) => {
  const match = {
    players: ['A', 'B'],
    moves: moves.split(' ').filter(Boolean),
    winner: 1,
    reason: 'timeout',
  };
  const pgn = makePgn({ ...match, settings: { rules: { fen } } });
  expect(pgn.split('\n\n')[1]).toBe(`${text} {timeout} 0-1\n`.trimStart());
  expect(pgn.includes('[SetUp "1"]')).toBe(fen !== START);
});

test('the PGN of any match reads back, in lines of under 80 characters', () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seededRandom(seed, 0);
    const played = new Chess();
    for (let left = 20 + seed; left > 0 && !played.isGameOver(); left--) {
      const moves = played.moves();
      played.move(moves[Math.floor(random() * moves.length)]);
    }
    const pgn = makePgn({
      players: ['A', 'B'],
      moves: played.history({ verbose: true }).map(({ lan }) => lan),
      winner: [0, 1, null][seed % 3],
      reason: 'insufficient-material',
      settings: { rules: { fen: new Chess().fen() } },
    });
    const reader = new Chess();
    reader.loadPgn(pgn, { strict: true });
    expect(reader.history(), pgn).toEqual(played.history());
    expect(pgn.replaceAll('\n', ' ')).toContain(played.pgn().split('\n\n')[1].replace('*', '{'));
    expect(pgn).not.toMatch(/.{80}/);
  }
});
