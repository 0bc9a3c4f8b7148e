import type { Artist, Shape } from 'joute/game';
import type { Position, Settings } from './game.ts';

const artist: Artist<Position, Settings> = {
  text: ({ round, scores, last }) =>
    `Round ${round}: ${scores.map((score, seat) => `${last[seat] ?? 'nothing yet'} (${score})`).join(', ')}`,

  picture: ({ scores, last }) => ({
    width: 10,
    height: 4,
    shapes: scores.flatMap((score, seat): Shape[] => [
      {
        kind: 'box',
        paint: last[seat] === 'defect' ? 'dark-cell' : 'cell',
        x: 5 * seat + 0.2,
        y: 0,
        width: 4.6,
        height: 4,
      },
      {
        kind: 'text',
        paint: `seat-${seat}`,
        text: String(score),
        x: 5 * seat,
        y: 0.6,
        width: 5,
        height: 1.4,
      },
      { kind: 'text', paint: 'wall', text: last[seat] ?? '', x: 5 * seat, y: 2.6, width: 5, height: 0.6 },
    ]),
  }),

  // These moves have no place in the picture, so a person plays them with buttons.
  locate: () => [],
  gauge: { label: 'Score', read: ({ scores }, _settings, seat) => scores[seat] },
};

export default artist;
