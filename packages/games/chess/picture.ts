import type { Area, Artist } from 'joute/game';
import { box, label, lettering, shrink, upTo } from '../drawing.ts';
import type { Settings } from './game.ts';
import { makePgn } from './pgn.ts';
import { LETTERS, type Position, piecesOf, SQUARES } from './position.ts';
import { UCI } from './uci.ts';

const LEFT = 0.45;
/** Each piece is followed by a Unicode variation selector, or a phone would draw the pawn as an emoji. */
const GLYPHS = { k: '♚\uFE0E', q: '♛\uFE0E', r: '♜\uFE0E', b: '♝\uFE0E', n: '♞\uFE0E', p: '♟\uFE0E' };

const PROMOTIONS: Record<string, string> = { q: 'Queen', r: 'Rook', b: 'Bishop', n: 'Knight' };

function squareArea(square: string): Area {
  const index = SQUARES.indexOf(square);
  return { x: LEFT + (index % 8), y: index >> 3, width: 1, height: 1 };
}

const artist: Artist<Position, Settings> = {
  text({ squares }) {
    const ranks = upTo(8).map(
      (row) =>
        ` ${8 - row}  ${squares
          .slice(8 * row, 8 * row + 8)
          .map((piece) => LETTERS[piece])
          .join(' ')}`,
    );
    return [...ranks, '    a b c d e f g h'].join('\n');
  },

  picture: (position) => ({
    width: LEFT + 8,
    height: 8.45,
    shapes: [
      ...upTo(8).flatMap((index) => [
        label(String(8 - index), LEFT / 2, index + 0.33),
        label('abcdefgh'[index], LEFT + index + 0.5, 8.06),
      ]),
      ...SQUARES.map((square, index) =>
        box((index + (index >> 3)) % 2 === 0 ? 'cell' : 'dark-cell', squareArea(square)),
      ),
      ...piecesOf(position).map(({ type, owner, square }) =>
        lettering(owner === 0 ? 'white' : 'black', GLYPHS[type], shrink(squareArea(square), 0.06)),
      ),
    ],
  }),

  locate: (move) => (UCI.exec(move) ?? []).slice(1, 3).map(squareArea),
  nearSeat: 0,
  nameMove: (move) => PROMOTIONS[move[4]],
  transcript: { extension: 'pgn', write: makePgn },
};

export default artist;
