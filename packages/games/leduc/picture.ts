import type { Artist, Paint, Shape } from 'joute/game';
import { box, disc, lettering, shrink, upTo } from '../drawing.ts';
import { faceOf, type Hand, type Position, type Settings, shownCard } from './game.ts';

const WIDTH = 12;
const signed = (chips: number): string => (chips > 0 ? `+${chips}` : String(chips));
const words = (text: string, x: number, y: number, height: number, paint: Paint = 'wall'): Shape =>
  lettering(paint, text, { x, y, width: 0, height });

/** A card that is `null` lies face down. */
function drawCard(card: number | null, back: Paint, x: number, y: number, scale = 1): Shape[] {
  const area = { x, y, width: 1.8 * scale, height: 2.5 * scale };
  const inner = shrink(area, 0.12 * scale);
  if (card === null) return [box('white', area), box(back, inner)];
  return [
    box(back, area),
    box('white', inner),
    lettering('black', String(faceOf(card)), shrink(area, 0.6 * scale)),
  ];
}

function drawSeat({ cards, stakes, chips }: Position, seat: number): Shape[] {
  const paint = `seat-${seat}` as const;
  const middle = seat === 0 ? 2 : WIDTH - 2;
  return [
    ...drawCard(cards[seat], paint, middle - 0.9, 1.3),
    words(signed(chips[seat]), middle, 0.3, 0.75, paint),
    ...upTo(stakes[seat]).map((chip) =>
      disc('prize', {
        x: middle - 1.25 + 0.5 * (chip % 5),
        y: 4 + 0.5 * Math.floor(chip / 5),
        width: 0.44,
        height: 0.44,
      }),
    ),
  ];
}

/** Each round is a line of moves, in the colours of those who made them. */
function drawBetting({ betting }: Hand, hand: number, y: number): Shape[] {
  return betting.flatMap((moves, round) =>
    moves.map((move, index) =>
      words(
        move,
        WIDTH / 2 + 1.2 * (index - (moves.length - 1) / 2),
        y + 0.55 * round,
        0.36,
        `seat-${(hand + index) % 2}`,
      ),
    ),
  );
}

function drawLast({ last, hand }: Position): Shape[] {
  if (last === null) return [];
  return [
    words('Last hand', WIDTH / 2, 6.05, 0.34, 'ink'),
    ...[0, 1].flatMap((seat) => [
      ...drawCard(last.cards[seat], `seat-${seat}`, seat === 0 ? 1.55 : WIDTH - 2.45, 6.5, 0.5),
      words(signed(last.won[seat]), seat === 0 ? 0.8 : WIDTH - 0.8, 6.85, 0.5, `seat-${seat}`),
    ]),
    ...drawCard(last.publicCard, 'dark-cell', 2.65, 6.5, 0.5),
    ...drawBetting(last, hand - 1, 6.65),
  ];
}

const artist: Artist<Position, Settings> = {
  text(position, { hands }) {
    const { hand, chips, last } = position;
    const describe = (each: Hand, shown: number | null): string =>
      `cards ${each.cards.map((card) => faceOf(card) ?? '?').join(' and ')}, public card ${faceOf(shown) ?? '?'}, stakes ${each.stakes.join(' and ')}: ${each.betting.map((moves) => moves.join(' ')).join(' / ')}`.trimEnd();
    return [
      last && `Last hand, ${last.won.map(signed).join(' and ')}: ${describe(last, last.publicCard)}`,
      `Chips: ${chips.map(signed).join(' and ')}`,
      hand < hands && `Hand ${hand + 1} of ${hands}: ${describe(position, shownCard(position))}`,
    ]
      .filter(Boolean)
      .join('\n');
  },

  picture: (position, { hands }) => ({
    width: WIDTH,
    height: 8,
    shapes: [
      box('cell', { x: 0, y: 0, width: WIDTH, height: 5.8 }),
      words(`Hand ${Math.min(hands, position.hand + 1)} of ${hands}`, WIDTH / 2, 0.4, 0.45),
      ...drawSeat(position, 0),
      ...drawSeat(position, 1),
      ...drawCard(shownCard(position), 'dark-cell', WIDTH / 2 - 0.9, 1.3),
      ...drawBetting(position, position.hand, 4.2),
      ...drawLast(position),
    ],
  }),

  locate: () => [],
  buttons: ['fold', 'call', 'raise'],
  gauge: { label: 'Chips won', read: ({ chips }, _settings, seat) => chips[seat] },
};

export default artist;
