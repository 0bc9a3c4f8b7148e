import type { PlayedMatch } from 'joute/game';
import { makeFen, parseFen, START } from './fen.ts';
import type { Settings } from './game.ts';
import { findMoves, isCheck, playMove } from './moves.ts';
import {
  EMPTY,
  fromOf,
  KING,
  kindOf,
  LETTERS,
  PAWN,
  type Position,
  promotionOf,
  SQUARES,
  seatToMove,
  toOf,
} from './position.ts';
import { parseUci } from './uci.ts';

export function makePgn({ players, moves, winner, reason, settings }: PlayedMatch<Settings>): string {
  let position = parseFen(settings.rules.fen);
  const fen = makeFen(position);
  const result = winner === null ? '1/2-1/2' : winner === 0 ? '1-0' : '0-1';
  const tags = Object.entries({
    ...{ Event: 'Joute', Site: '?', Date: '????.??.??', Round: '?' },
    ...{ White: players[0], Black: players[1], Result: result },
    ...(fen !== START && { SetUp: '1', FEN: fen }),
    // Many programs that read PGN do not understand escapes.
  }).map(([name, value]) => `[${name} "${value.replaceAll('"', "'").replace(/[\\\p{Cc}]/gu, ' ')}"]\n`);

  const words: string[] = [];
  for (const move of moves.map(parseUci)) {
    const isWhite = seatToMove(position) === 0;
    if (isWhite || words.length === 0)
      words.push(`${Math.floor(position.ply / 2) + 1}${isWhite ? '.' : '...'}`);
    const next = playMove(position, move);
    const threat = findMoves(next, true).length > 0 ? '+' : '#';
    words.push(makeSan(position, move) + (isCheck(next) ? threat : ''));
    position = next;
  }
  const text = [...words, `{${reason}}`, result].join(' ');
  return `${tags.join('')}\n${text.replace(/(.{1,79})(?: |$)/g, '$1\n')}`;
}

/** A move in standard algebraic notation, without its sign of check. */
function makeSan(position: Position, move: number): string {
  const [from, to] = [fromOf(move), toOf(move)];
  const kind = kindOf(position.squares[from]);
  if (kind === KING && Math.abs(to - from) === 2) return to > from ? 'O-O' : 'O-O-O';
  const [file, rank] = SQUARES[from];
  if (kind === PAWN) {
    const promotion = promotionOf(move) === EMPTY ? '' : `=${LETTERS[promotionOf(move)]}`;
    return (SQUARES[to].startsWith(file) ? '' : `${file}x`) + SQUARES[to] + promotion;
  }
  const rivals = findMoves(position, false)
    .filter(
      (other) => other !== move && toOf(other) === to && kindOf(position.squares[fromOf(other)]) === kind,
    )
    .map((other) => SQUARES[fromOf(other)]);
  // The least of its square that tells the piece from the others that could go there.
  const origin =
    ['', file, rank].find((part) => !rivals.some((rival) => rival.includes(part))) ?? file + rank;
  return `${LETTERS[kind]}${origin}${position.squares[to] === EMPTY ? '' : 'x'}${SQUARES[to]}`;
}
