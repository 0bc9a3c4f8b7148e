import type { Game, Random, Refusal, Seat } from 'joute/game';
import { seatOf } from '../seat.ts';
import type { Board, Card } from './api.ts';

/** From 0 to 5: two jacks, two queens and two kings. It is `null` where it is hidden. */
type Dealt = number | null;

export interface Hand {
  readonly cards: readonly Dealt[];
  /** It is dealt with the others, so that every hand takes the same random numbers however it is played. */
  readonly publicCard: Dealt;
  /** The moves of each round that has begun. */
  readonly betting: readonly (readonly string[])[];
  readonly stakes: readonly number[];
}

export interface Position extends Hand {
  readonly hand: number;
  readonly chips: readonly number[];
  /** It holds only what both players saw. */
  readonly last: (Hand & { readonly won: readonly number[] }) | null;
}

export interface Settings {
  readonly hands: number;
}

const ANTE = 1;
const RAISES = [2, 4];
const MOST_RAISES = 2;
const NO_HAND: Hand = { cards: [null, null], publicCard: null, betting: [[]], stakes: [0, 0] };

export const faceOf = (card: Dealt): Card | null =>
  card === null ? null : (['J', 'Q', 'K'] as const)[card >> 1];
export const shownCard = ({ publicCard, betting }: Hand): Dealt => (betting.length > 1 ? publicCard : null);
export const toMove = ({ hand, betting }: Position): Seat => (hand + betting[betting.length - 1].length) % 2;

/** Fills in the cards that are missing, from the rest of the deck. */
function complete<Cards extends Hand>(hand: Cards, random: Random): Cards {
  const deck = [0, 1, 2, 3, 4, 5].filter((card) => card !== hand.publicCard && !hand.cards.includes(card));
  const orDrawn = (card: Dealt): number => card ?? deck.splice(Math.floor(random() * deck.length), 1)[0];
  return { ...hand, cards: hand.cards.map(orDrawn), publicCard: orDrawn(hand.publicCard) };
}

const deal = (random: Random): Hand => complete({ ...NO_HAND, stakes: [ANTE, ANTE] }, random);

function legalMoves({ betting, stakes }: Hand): string[] {
  const raises = betting[betting.length - 1].filter((move) => move === 'raise').length;
  return [...(stakes[0] === stakes[1] ? [] : ['fold']), 'call', ...(raises < MOST_RAISES ? ['raise'] : [])];
}

function refuse(move: string): Refusal {
  if (move === 'fold') return 'you can fold only against a bet. To check, play call';
  if (move === 'raise') return 'a round has at most two raises';
  return 'a move is fold, call or raise. To check, play call. To bet, play raise';
}

/** Gives the loser of a showdown, or `null` if the pot is split. */
function loserOf({ cards, publicCard }: Hand): Seat | null {
  const [first, second] = cards.map(
    (card) => (Number(card) >> 1) + (faceOf(card) === faceOf(publicCard) ? 3 : 0),
  );
  return first === second ? null : Number(first > second);
}

/** What each seat wins if the loser pays that much. */
const payment = (loser: Seat | null, amount: number): number[] =>
  [0, 1].map((seat) => (loser === null ? 0 : seat === loser ? -amount : amount));

const leduc: Game<Position, Board, Settings> = {
  id: 'leduc',
  name: 'Leduc poker',
  version: 1,
  maxTurns: 50_000,
  hasChance: true,
  rankBy: 'score',
  settings: { hands: { label: 'Hands in a match', type: 'integer', default: 100, min: 1, max: 10_000 } },
  openingTurns: 0,
  house: {
    Caller: { file: 'house/Caller.ts', kit: 'source' },
    Honest: { file: 'house/Honest.ts', kit: 'minified' },
    Shark: { file: 'house/Shark.ts', kit: 'nothing' },
  },
  checkOpponent: 'Caller',

  rules: ({ hands }) => ({
    start: (random) => ({ hand: 0, chips: [0, 0], last: null, ...deal(random) }),
    toMove,
    legalMoves,

    play(position, move, random) {
      if (!legalMoves(position).includes(move)) return refuse(move);
      const seat = toMove(position);
      const round = position.betting.length - 1;
      const betting = position.betting.map((moves, each) => (each === round ? [...moves, move] : moves));
      const stake =
        move === 'fold'
          ? position.stakes[seat]
          : position.stakes[1 - seat] + (move === 'raise' ? RAISES[round] : 0);
      const stakes = position.stakes.map((own, each) => (each === seat ? stake : own));
      const endsRound = move === 'call' && betting[round].length > 1;
      if (move !== 'fold' && !(endsRound && round === 1))
        return { ...position, stakes, betting: endsRound ? [...betting, []] : betting };

      const won = payment(move === 'fold' ? seat : loserOf(position), stake);
      const hand = position.hand + 1;
      return {
        hand,
        chips: position.chips.map((chips, each) => chips + won[each]),
        last: {
          cards: move === 'fold' ? NO_HAND.cards : position.cards,
          publicCard: shownCard(position),
          betting,
          stakes,
          won,
        },
        ...(hand < hands ? deal(random) : NO_HAND),
      };
    },

    forfeit(position, seat) {
      const won = payment(seat, position.stakes[seat] + ANTE * (hands - position.hand - 1));
      return {
        ...position,
        ...NO_HAND,
        hand: hands,
        chips: position.chips.map((chips, each) => chips + won[each]),
      };
    },

    outcome: ({ hand }) => (hand < hands ? null : { reason: 'last-hand' }),
    scores: ({ chips }) => [...chips],

    secrets: {
      view: (position, seat) => ({
        ...position,
        cards: position.cards.map((card, each) => (each === seat ? card : null)),
        publicCard: shownCard(position),
      }),
      sample: (view, _seat, random) => complete(view, random),
      isTold: () => true,
    },

    board: (position, seat) => ({
      hands,
      hand: () => position.hand,
      card: (player = seat) => faceOf(position.cards[seatOf(player)]),
      publicCard: () => faceOf(shownCard(position)),
      stakes: () => [...position.stakes],
      betting: () => position.betting.map((moves) => [...moves]),
      chips: () => [...position.chips],
      lastHand() {
        const { last } = position;
        return (
          last && {
            cards: last.cards.map(faceOf),
            publicCard: faceOf(last.publicCard),
            betting: last.betting.map((moves) => [...moves]),
            won: [...last.won],
          }
        );
      },
    }),
  }),
};

export default leduc;
