import type { State as AnyState, Outcome, Seat } from 'joute/strategy';

export type { Outcome, Seat };

/** The deck has two of each. K is the highest. */
export type Card = 'J' | 'Q' | 'K';

export interface FinishedHand {
  /** By player. After a fold, neither card is shown. */
  cards: (Card | null)[];
  publicCard: Card | null;
  betting: string[][];
  /** The chips that each player won in it. The loser's figure is negative. */
  won: number[];
}

export interface Board {
  /** How many hands the match has. */
  readonly hands: number;
  /** The number of this hand, from 0. Player 0 acts first in the even ones. */
  hand(): number;
  /** Your own card, or that player's. The other player's is `null`, except in a state that you made up. */
  card(player?: number): Card | null;
  /** `null` until the second round. */
  publicCard(): Card | null;
  /** The chips that each player has put in during this hand, the ante included. */
  stakes(): number[];
  /** The moves of this hand: one list for each round that has begun. */
  betting(): string[][];
  /** The chips that each player has won in the earlier hands. The two add up to 0. */
  chips(): number[];
  /** `null` during the first hand. */
  lastHand(): FinishedHand | null;
}

/** A move is `fold`, `call` or `raise`. With no bet to answer, `call` is a check and `raise` is a bet. */
export type State = AnyState<Board>;
