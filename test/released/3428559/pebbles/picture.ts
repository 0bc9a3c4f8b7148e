// How the game looks, in a terminal and on the site.
import type { Area, Artist, Shape } from 'joute/game';
import { MOVES, type Position, type Settings } from './game.ts';

const stickArea = (index: number): Area => ({ x: 0.75 + index, y: 0.5, width: 0.5, height: 5 });

const artist: Artist<Position, Settings> = {
  text: ({ sticks }) => `${'|'.repeat(sticks)} (${sticks})`,

  picture: ({ sticks }, settings) => ({
    width: settings.sticks + 1,
    height: 6,
    shapes: Array.from(
      { length: settings.sticks },
      (_, index): Shape => ({ kind: 'box', paint: index < sticks ? 'wall' : 'cell', ...stickArea(index) }),
    ),
  }),

  locate: (move, { sticks }) =>
    MOVES.slice(0, sticks).includes(move) ? [stickArea(sticks - Number(move))] : [],
};

export default artist;
