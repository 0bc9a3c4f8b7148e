import type { Area, Artist, Shape } from 'joute/game';
import { box, disc, label, upTo } from '../drawing.ts';
import { parseMove } from './notation.ts';
import { shortestPath } from './paths.ts';
import { goalRow, type Position, type Settings, toCell, UNPLACED } from './position.ts';
import { EAST, hasWall, NORTH, SOUTH } from './steps.ts';

/** Room for the numbers of the rows and columns, and for each seat's stock above and below. */
const LEFT = 0.6;
const TOP = 1.2;
/** The groove between two cells, where a wall stands. */
const GROOVE = 0.16;

function cellArea(l: number, c: number, inset = GROOVE / 2): Area {
  return { x: LEFT + c + inset, y: TOP + l + inset, width: 1 - 2 * inset, height: 1 - 2 * inset };
}

function wallArea(l: number, c: number, direction: number, length: number): Area {
  const x = LEFT + c + Number(direction === EAST);
  const y = TOP + l + Number(direction === SOUTH);
  return direction === NORTH || direction === SOUTH
    ? { x, y: y - GROOVE / 2, width: length, height: GROOVE }
    : { x: x - GROOVE / 2, y, width: GROOVE, height: length };
}

function squares(settings: Settings, { walls }: Position): Shape[] {
  const cells: Shape[] = [];
  const built: Shape[] = [];
  for (const l of upTo(settings.rows)) {
    const paint = l === goalRow(settings, 0) ? 'goal-0' : l === goalRow(settings, 1) ? 'goal-1' : 'cell';
    for (const c of upTo(settings.cols)) {
      cells.push(box(paint, cellArea(l, c)));
      for (const side of [SOUTH, EAST].filter((each) => hasWall(settings, walls, l, c, each))) {
        built.push({ ...box('wall', wallArea(l, c, side, 1)), id: `wall ${l} ${c} ${side}` });
      }
    }
  }
  return [...cells, ...built];
}

const artist: Artist<Position, Settings> = {
  text({ pawns, stock, walls }, settings) {
    const { rows, cols } = settings;
    const line = (start: string, part: (c: number) => string): string =>
      (start + upTo(cols).map(part).join('')).trimEnd();
    const lines = [line('   ', (c) => String(c).padStart(3).padEnd(4))];
    // One line a row, with a south wall as underscores, so that the board fits a small terminal.
    for (const l of upTo(rows)) {
      const cell = (c: number): string => {
        const floor = hasWall(settings, walls, l, c, SOUTH) ? '_' : ' ';
        const pawn = [floor === '_' ? '_' : '.', '0', '1'][pawns.indexOf(l * cols + c) + 1];
        return floor + pawn + floor + (hasWall(settings, walls, l, c, EAST) ? '|' : ' ');
      };
      lines.push(line(`${String(l).padStart(2)}  `, cell));
    }
    return [...lines, `   walls left: ${stock[0]} for player 0, ${stock[1]} for player 1`].join('\n');
  },

  picture(position, settings) {
    const { rows, cols } = settings;
    const pawns = ([0, 1] as const).flatMap((seat): Shape[] => {
      const paint = `seat-${seat}` as const;
      const stock = label(
        `▬ × ${position.stock[seat]}`,
        LEFT + cols / 2,
        seat === 0 ? 0.15 : TOP + rows + 0.2,
        paint,
      );
      if (position.pawns[seat] === UNPLACED) return [stock];
      return [
        stock,
        { ...disc(paint, cellArea(...toCell(settings, position.pawns[seat]), 0.19)), id: paint },
      ];
    });
    return {
      width: 2 * LEFT + cols,
      height: TOP + rows + 0.7,
      shapes: [
        ...upTo(rows).map((l) => label(String(l), LEFT / 2, TOP + l + 0.33)),
        ...upTo(cols).map((c) => label(String(c), LEFT + c + 0.5, TOP - 0.45)),
        ...squares(settings, position),
        ...pawns,
      ],
    };
  },

  locate(text, _position, settings) {
    const move = parseMove(settings, text);
    if (typeof move === 'string') return [];
    const { kind, l, c, direction } = move;
    return [kind === 'b' ? wallArea(l, c, direction, settings.wallLength) : cellArea(l, c)];
  },

  nearSeat: 1,

  gauge: {
    label: 'Steps to the goal',
    read: ({ pawns, walls }, settings, seat) =>
      pawns[seat] === UNPLACED ? null : shortestPath(settings, walls, pawns[seat], seat).length,
  },

  measures: {
    unusedWalls: {
      // Good play may lose with a wall or two in hand, but seldom with most of them.
      read: ({ stock }, { walls }, seat) => (stock[seat] > Math.max(1, walls / 2) ? stock[seat] : null),
      advise: (left) =>
        `you left about ${left} walls unused. When you are behind in the race, build the wall that makes the other pawn's path longest.`,
    },
  },
};

export default artist;
