// The order of the moves is released: the same seed must keep giving the same matches.
import type { Seat } from 'joute/game';
import {
  BISHOP,
  BLACK,
  CASTLINGS,
  EMPTY,
  fromOf,
  KING,
  KNIGHT,
  kindOf,
  moveOf,
  NOWHERE,
  PAWN,
  type Position,
  promotionOf,
  QUEEN,
  ROOK,
  seatToMove,
  toOf,
} from './position.ts';

// Steps are taken on a board that is 16 wide, where a step over the rim sets one of the bits of 0x88.
const widen = (square: number): number => square + (square & 56);
const narrow = (wide: number): number => (wide + (wide & 7)) >> 1;

const JUMPS = [-18, -33, -31, -14, 18, 33, 31, 14];
const AROUND = [-17, -16, -15, 1, 17, 16, 15, -1];
/** By a piece's kind. */
const STEPS = [[], [], JUMPS, [-17, -15, 17, 15], [-16, 1, 16, -1], AROUND, AROUND];
const PAWN_CAPTURES = [
  [-17, -15],
  [17, 15],
];

export function isAttacked(squares: readonly number[], square: number, bySeat: Seat): boolean {
  const colour = bySeat * BLACK;
  const target = widen(square);
  for (let index = 0; index < 8; index++) {
    const jump = target + JUMPS[index];
    if ((jump & 0x88) === 0 && squares[narrow(jump)] === (colour | KNIGHT)) return true;
    const step = AROUND[index];
    let wide = target + step;
    while ((wide & 0x88) === 0 && squares[narrow(wide)] === EMPTY) wide += step;
    if ((wide & 0x88) !== 0) continue;
    const piece = squares[narrow(wide)] ^ colour;
    const isDiagonal = index % 2 === 0;
    if (piece === QUEEN || piece === (isDiagonal ? BISHOP : ROOK)) return true;
    if (
      wide === target + step &&
      (piece === KING || (piece === PAWN && isDiagonal && step > 0 === (bySeat === 0)))
    )
      return true;
  }
  return false;
}

export function isCheck(position: Position): boolean {
  const seat = seatToMove(position);
  return isAttacked(position.squares, position.squares.indexOf((seat * BLACK) | KING), 1 - seat);
}

function squaresAfter({ squares, passed }: Position, move: number): number[] {
  const from = fromOf(move);
  const to = toOf(move);
  const piece = squares[from];
  const after = squares.slice();
  after[from] = EMPTY;
  after[to] = promotionOf(move) === EMPTY ? piece : promotionOf(move) | (piece & BLACK);
  if (kindOf(piece) === PAWN && to === passed) after[(from & 56) | (to & 7)] = EMPTY;
  if (kindOf(piece) === KING && Math.abs(to - from) === 2) {
    after[to > from ? from + 3 : from - 4] = EMPTY;
    after[(from + to) >> 1] = ROOK | (piece & BLACK);
  }
  return after;
}

function isSafe(position: Position, move: number, king: number): boolean {
  return !isAttacked(
    squaresAfter(position, move),
    fromOf(move) === king ? toOf(move) : king,
    1 - seatToMove(position),
  );
}

/** Whether an enemy would attack the king along a line, if the piece on that square left. */
function isPinned(squares: readonly number[], square: number, king: number): boolean {
  const down = (square >> 3) - (king >> 3);
  const across = (square & 7) - (king & 7);
  if (down !== 0 && across !== 0 && down !== across && down !== -across) return false;
  const step = 16 * Math.sign(down) + Math.sign(across);
  const enemy = ~squares[king] & BLACK;
  for (let wide = widen(king) + step; (wide & 0x88) === 0; wide += step) {
    const piece = squares[narrow(wide)];
    if (piece !== EMPTY && narrow(wide) !== square)
      return piece === (enemy | QUEEN) || piece === (enemy | (down === 0 || across === 0 ? ROOK : BISHOP));
  }
  return false;
}

function addPawnMove(moves: number[], from: number, to: number): void {
  if (to >= 8 && to < 56) moves.push(moveOf(from, to));
  else for (let kind = KNIGHT; kind <= QUEEN; kind++) moves.push(moveOf(from, to, kind));
}

function addPawnMoves(moves: number[], position: Position, from: number, king: number): void {
  const { squares, passed } = position;
  const seat = seatToMove(position);
  const forward = seat === 0 ? -8 : 8;
  if (squares[from + forward] === EMPTY) {
    addPawnMove(moves, from, from + forward);
    if (from >> 3 === (seat === 0 ? 6 : 1) && squares[from + 2 * forward] === EMPTY)
      moves.push(moveOf(from, from + 2 * forward));
  }
  for (let side = 0; side < 2; side++) {
    const wide = widen(from) + PAWN_CAPTURES[seat][side];
    if ((wide & 0x88) !== 0) continue;
    const to = narrow(wide);
    if (squares[to] !== EMPTY && squares[to] >> 3 !== seat) addPawnMove(moves, from, to);
    // Two pawns leave a rank at once, so this can uncover the king even if neither is pinned.
    else if (to === passed && isSafe(position, moveOf(from, to), king)) moves.push(moveOf(from, to));
  }
}

function addPieceMoves(moves: number[], squares: readonly number[], from: number): void {
  const piece = squares[from];
  const steps = STEPS[kindOf(piece)];
  const slides = kindOf(piece) !== KNIGHT && kindOf(piece) !== KING;
  for (let index = 0; index < steps.length; index++) {
    for (let wide = widen(from) + steps[index]; (wide & 0x88) === 0; wide += steps[index]) {
      const met = squares[narrow(wide)];
      if (met === EMPTY || ((met ^ piece) & BLACK) !== 0) moves.push(moveOf(from, narrow(wide)));
      if (met !== EMPTY || !slides) break;
    }
  }
}

function addCastlings(moves: number[], position: Position): void {
  const { squares, rights } = position;
  const seat = seatToMove(position);
  for (let index = 2 * seat; index < 2 * seat + 2; index++) {
    if ((rights & (1 << index)) === 0) continue;
    const { king, rook } = CASTLINGS[index];
    const step = Math.sign(rook - king);
    let square = king + step;
    while (squares[square] === EMPTY) square += step;
    if (
      square === rook &&
      !isAttacked(squares, king + step, 1 - seat) &&
      !isAttacked(squares, king + 2 * step, 1 - seat)
    )
      moves.push(moveOf(king, king + 2 * step));
  }
}

/** The legal moves. With `oneIsEnough`, it stops after the first piece that has any. */
export function findMoves(position: Position, oneIsEnough: boolean): number[] {
  const { squares } = position;
  const seat = seatToMove(position);
  const king = squares.indexOf((seat * BLACK) | KING);
  const inCheck = isAttacked(squares, king, 1 - seat);
  const moves: number[] = [];
  for (let from = 0; from < 64; from++) {
    const piece = squares[from];
    if (piece === EMPTY || piece >> 3 !== seat) continue;
    let kept = moves.length;
    if (kindOf(piece) === PAWN) addPawnMoves(moves, position, from, king);
    else addPieceMoves(moves, squares, from);
    if (moves.length > kept && (inCheck || from === king || isPinned(squares, from, king))) {
      for (let index = kept; index < moves.length; index++)
        if (isSafe(position, moves[index], king)) moves[kept++] = moves[index];
      while (moves.length > kept) moves.pop();
    }
    if (oneIsEnough && moves.length > 0) return moves;
  }
  if (!inCheck) addCastlings(moves, position);
  return moves;
}

/** Gives the position with `passed` set, if some pawn can really capture there. */
export function withPassed(position: Position, passed: number): Position {
  const { squares, ply, rights, quietTurns, quiet } = position;
  const seat = seatToMove(position);
  for (let side = 0; side < 2; side++) {
    const wide = widen(passed) - PAWN_CAPTURES[seat][side];
    if ((wide & 0x88) !== 0 || squares[narrow(wide)] !== ((seat * BLACK) | PAWN)) continue;
    const open = { squares, ply, rights, passed, quietTurns, quiet };
    if (isSafe(open, moveOf(narrow(wide), passed), squares.indexOf((seat * BLACK) | KING))) return open;
  }
  return position;
}

/** The castlings that are lost when a piece leaves a square, or is captured on it. */
const SPOILED = Array.from({ length: 64 }, (_, square) =>
  CASTLINGS.reduce(
    (bits, { king, rook }, index) => bits | (Number(square === king || square === rook) << index),
    0,
  ),
);

/** `move` must be legal. */
export function playMove(position: Position, move: number): Position {
  const from = fromOf(move);
  const to = toOf(move);
  const isPawn = kindOf(position.squares[from]) === PAWN;
  const quietTurns = isPawn || position.squares[to] !== EMPTY ? 0 : position.quietTurns + 1;
  const rights = position.rights & ~(SPOILED[from] | SPOILED[to]);
  const mayComeBack = quietTurns > 0 && rights === position.rights && position.passed === NOWHERE;
  const next = {
    squares: squaresAfter(position, move),
    ply: position.ply + 1,
    rights,
    passed: NOWHERE,
    quietTurns,
    quiet: mayComeBack ? { move, before: position.quiet } : null,
  };
  return isPawn && Math.abs(to - from) === 16 ? withPassed(next, (from + to) >> 1) : next;
}
