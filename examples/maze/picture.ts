import type { Area, Artist, Shape } from 'joute/game';
import { options, type Position } from './game.ts';
import { MAZE, SQUARES, toCell, WIDTH } from './maze.ts';

function areaOf(square: number, size = 1): Area {
  const [row, column] = toCell(square);
  return { x: column + (1 - size) / 2, y: row + (1 - size) / 2, width: size, height: size };
}

const artist: Artist<Position, object> = {
  text({ eater, ghosts, pellets }) {
    const marks: string[] = SQUARES.map((mark, square) =>
      mark === '#' ? '#' : pellets.includes(square) ? '.' : ' ',
    );
    [marks[eater], marks[ghosts[0]], marks[ghosts[1]]] = '@AB';
    return MAZE.map((_, row) => marks.slice(row * WIDTH, (row + 1) * WIDTH).join('')).join('\n');
  },

  picture: ({ eater, ghosts, pellets }) => ({
    width: WIDTH,
    height: MAZE.length,
    shapes: [
      ...SQUARES.map(
        (mark, square): Shape => ({
          kind: 'box',
          paint: mark === '#' ? 'dark-cell' : 'cell',
          ...areaOf(square),
        }),
      ),
      ...pellets.map((square): Shape => ({ kind: 'disc', paint: 'wall', ...areaOf(square, 0.25) })),
      { kind: 'disc', paint: 'seat-0', id: 'eater', ...areaOf(eater, 0.75) },
      ...ghosts.flatMap((square, index): Shape[] => [
        { kind: 'disc', paint: 'seat-1', id: `ghost ${index}`, ...areaOf(square, 0.75) },
        { kind: 'text', paint: 'white', id: `name ${index}`, text: 'AB'[index], ...areaOf(square, 0.45) },
      ]),
    ],
  }),

  locate(move, position) {
    const to = options(position).get(move);
    if (to === undefined) return [];
    return position.toMove === 0
      ? [areaOf(to)]
      : [areaOf(position.ghosts['AB'.indexOf(move[0])]), areaOf(to)];
  },
};

export default artist;
