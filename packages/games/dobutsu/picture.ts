import type { Area, Artist, Seat, Shape } from 'joute/game';
import { box, disc, label, lettering, shrink, upTo } from '../drawing.ts';
import { SPELLING } from './moves.ts';
import {
  countInHand,
  DROPPABLE,
  EMPTY,
  kindOf,
  LETTERS,
  lettersInHand,
  lettersOf,
  type Position,
  pieceOn,
  SECOND,
  SQUARES,
} from './position.ts';
import { STEPS } from './reach.ts';

const LEFT = 0.45;
/** The board begins below player 1's hand and the numbers of the files. */
const TOP = 1.2;
const HAND_SIZE = 0.7;

const squareArea = (square: number): Area =>
  shrink({ x: LEFT + (square % 3), y: TOP + Math.floor(square / 3), width: 1, height: 1 }, 0.02);

function handArea(seat: Seat, kind: number): Area {
  return {
    x: LEFT + 0.15 + DROPPABLE.indexOf(kind),
    y: seat === 0 ? TOP + 4.15 : 0.05,
    width: HAND_SIZE,
    height: HAND_SIZE,
  };
}

/** As in the real game, a tile has a dot on each side that it can step to. */
function tile(kind: string, seat: Seat, area: Area): Shape[] {
  const { x, y, width } = area;
  const dot = 0.09 * width;
  const place = (index: number): number => (0.14 + 0.36 * index) * width - dot / 2;
  const dots = upTo(9).filter((index) => STEPS[kind][Math.floor(index / 3)][index % 3] === 'x');
  return [
    box(`seat-${seat}`, area),
    lettering('white', kind, shrink(area, 0.27 * width)),
    ...dots.map((index) => {
      const seen = seat === 0 ? index : 8 - index;
      return disc('white', {
        x: x + place(seen % 3),
        y: y + place(Math.floor(seen / 3)),
        width: dot,
        height: dot,
      });
    }),
  ];
}

function hand(position: Position, seat: Seat): Shape[] {
  return DROPPABLE.flatMap((kind) => {
    const count = countInHand(position, seat, kind);
    const area = handArea(seat, kind);
    const times = count > 1 ? [label(String(count), area.x + HAND_SIZE + 0.13, area.y + 0.35)] : [];
    return count === 0 ? [] : [...tile(LETTERS[kind], seat, area), ...times];
  });
}

const artist: Artist<Position, object> = {
  text(position) {
    const squares = lettersOf(position);
    const held = (seat: Seat): string => [...lettersInHand(position, seat)].join(' ') || 'empty';
    const ranks = upTo(4).map(
      (rank) => ` ${[...squares.slice(3 * rank, 3 * rank + 3)].join(' ')}  ${'abcd'[rank]}`,
    );
    return [
      ` player 1, in lower case; hand: ${held(1)}`,
      ' 3 2 1',
      ...ranks,
      ` player 0, in upper case; hand: ${held(0)}`,
    ].join('\n');
  },

  picture: (position) => ({
    width: 2 * LEFT + 3,
    height: TOP + 4.9,
    shapes: [
      ...upTo(3).map((file) => label(String(3 - file), LEFT + file + 0.5, TOP - 0.37)),
      ...upTo(4).map((rank) => label('abcd'[rank], LEFT + 3.22, TOP + rank + 0.33)),
      ...upTo(12).flatMap((square): Shape[] => {
        const held = pieceOn(position, square);
        const paint = square < 3 ? 'goal-0' : square >= 9 ? 'goal-1' : 'cell';
        const piece =
          held === EMPTY
            ? []
            : tile(LETTERS[kindOf(held)], Number(held > SECOND), shrink(squareArea(square), 0.07));
        return [box(paint, squareArea(square)), ...piece];
      }),
      ...hand(position, 0),
      ...hand(position, 1),
    ],
  }),

  nearSeat: 0,

  locate(move, { toMove }) {
    const [, from, to, , dropped, target] = SPELLING.exec(move) ?? [];
    const at = (square: string): Area => squareArea(SQUARES.indexOf(square));
    if (dropped !== undefined) return [handArea(toMove, LETTERS.indexOf(dropped)), at(target)];
    return from === undefined ? [] : [at(from), at(to)];
  },
};

export default artist;
