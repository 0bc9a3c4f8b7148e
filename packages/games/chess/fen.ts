import { isAttacked, withPassed } from './moves.ts';
import {
  BLACK,
  CASTLINGS,
  EMPTY,
  KING,
  LETTERS,
  NOWHERE,
  PAWN,
  type Position,
  ROOK,
  SQUARES,
  seatToMove,
} from './position.ts';

export const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
/** The last four fields may be left out. */
const DEFAULTS = ['-', '-', '0', '1'];

export function makeFen(position: Position): string {
  const { squares, ply, rights, passed, quietTurns } = position;
  let placement = '';
  for (let square = 0, gap = 0; square < 64; square++) {
    const isLast = square % 8 === 7;
    if (squares[square] === EMPTY) gap++;
    if (gap > 0 && (isLast || squares[square] !== EMPTY)) {
      placement += gap;
      gap = 0;
    }
    if (squares[square] !== EMPTY) placement += LETTERS[squares[square]];
    if (isLast && square < 63) placement += '/';
  }
  const castlings = CASTLINGS.map(({ letter }, index) => (rights & (1 << index) ? letter : '')).join('');
  return `${placement} ${'wb'[seatToMove(position)]} ${castlings || '-'} ${SQUARES[passed] ?? '-'} ${quietTurns} ${Math.floor(ply / 2) + 1}`;
}

function expect(isTrue: boolean, problem: string): void {
  if (!isTrue) throw new Error(`Invalid FEN: ${problem}`);
}

/** Throws if the text is not a FEN, or if no match could reach that position. */
export function parseFen(text: string): Position {
  const given = text.trim().split(/\s+/);
  expect(given.length >= 2 && given.length <= 6, 'it needs from two to six fields, with spaces between them');
  const [placement, side, castlings, square, ...counters] = [...given, ...DEFAULTS.slice(given.length - 2)];
  const [quietTurns, number] = counters.map((counter) => Number.parseInt(counter, 10));
  expect(number > 0, "the move's number must be 1 or more");
  expect(quietTurns >= 0, 'the count of half-moves must be 0 or more');
  // Past the whole numbers that JavaScript keeps exactly, the turn would never pass to the other side.
  expect(Math.max(number, quietTurns) < 1e15, 'a count has at most 15 digits');
  expect(side === 'w' || side === 'b', 'the side to move must be w or b');
  expect(/^[KQkq-]+$/.test(castlings), 'write the castling rights with K, Q, k and q, or as -');
  expect(
    (side === 'w' ? /^(-|[a-h]6)$/ : /^(-|[a-h]3)$/).test(square),
    'no pawn can be captured en passant on that square',
  );

  const squares = parsePlacement(placement);
  const seat = side === 'w' ? 0 : 1;
  let rights = 0;
  for (const [index, { letter, king, rook }] of CASTLINGS.entries()) {
    if (!castlings.includes(letter)) continue;
    const colour = index < 2 ? 0 : BLACK;
    if (squares[king] !== (colour | KING) || squares[rook] !== (colour | ROOK))
      throw new Error(
        `the castling right ${letter} needs its king and rook at home. Write - for no castling`,
      );
    rights |= 1 << index;
  }
  const idle = (1 - seat) * BLACK;
  const passed = SQUARES.indexOf(square);
  if (
    passed !== NOWHERE &&
    (squares[passed] !== EMPTY || squares[passed + (seat === 0 ? 8 : -8)] !== (idle | PAWN))
  )
    throw new Error(`no pawn has just passed ${square}`);
  if (isAttacked(squares, squares.indexOf(idle | KING), seat))
    throw new Error('the side that is not to move is in check');

  const position = {
    squares,
    ply: 2 * (number - 1) + seat,
    rights,
    passed: NOWHERE,
    quietTurns,
    quiet: null,
  };
  return passed === NOWHERE ? position : withPassed(position, passed);
}

function parsePlacement(placement: string): number[] {
  expect(/^[pnbrqk\d/]+$/i.test(placement), 'a letter is not one of the pieces');
  const ranks = placement.split('/').map((rank) => rank.replace(/\d/g, (gap) => '.'.repeat(Number(gap))));
  expect(ranks.length === 8, 'it needs 8 ranks, with / between them');
  expect(
    !/\d\d/.test(placement) && ranks.every(({ length }) => length === 8),
    'each rank needs exactly 8 squares',
  );
  expect(
    ['K', 'k'].every((king) => placement.split(king).length === 2),
    'each side needs exactly one king',
  );
  expect(!/p/i.test(ranks[0] + ranks[7]), 'a pawn cannot stand on the first or the last rank');
  return [...ranks.join('')].map((letter) => LETTERS.indexOf(letter));
}
