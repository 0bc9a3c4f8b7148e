import type { Seat } from '../game/game.ts';
import type { Fault } from '../match/faults.ts';
import type { Place } from './fault-text.ts';
import type { Mistake } from './mistake.ts';

/** A replay that shows something. `turn` is how many turns to show. With `null`, it opens where it would. */
export interface Shown<Match> {
  readonly match: Match;
  readonly turn: number | null;
}

/** So many out of so many matches, counting repeats. */
export interface Share {
  readonly count: number;
  readonly of: number;
}

/** What a finding says, with its figures. */
export type Facts =
  | {
      readonly kind: 'fault';
      /** `null` if faults of several kinds are told as one. */
      readonly reason: Fault | null;
      readonly place: Place | null;
      /** The only matches in which it comes, if that is unlikely to be luck. `faults` is out of those. */
      readonly only: Seat | 'openings' | 'standard' | null;
      readonly faults: Share;
    }
  | { readonly kind: 'openings'; readonly losses: Share; readonly otherwise: Share }
  | { readonly kind: 'seat'; readonly seat: Seat; readonly losses: Share; readonly otherwise: Share }
  | {
      readonly kind: 'mistake';
      readonly example: Mistake;
      readonly found: Share;
      /** Whether every loss began with an opening. */
      readonly isFromOpenings: boolean;
    }
  | { readonly kind: 'measure'; readonly advice: string; readonly losses: Share }
  | { readonly kind: 'turn-limit'; readonly draws: Share }
  | { readonly kind: 'ending'; readonly ending: string; readonly losses: Share; readonly wins: Share }
  | {
      readonly kind: 'opponent';
      readonly opponent: string;
      readonly ownVersion?: number;
      readonly losses: Share;
    }
  | { readonly kind: 'losses'; readonly losses: Share }
  | { readonly kind: 'time-unused'; readonly ms: number; readonly budgetMs: number; readonly losses: Share }
  | { readonly kind: 'time-short'; readonly ms: number; readonly budgetMs: number; readonly close: Share };

export type Finding<Match> = Facts &
  Shown<Match> & {
    /** About how many matches it explains. */
    readonly cost: number;
    /** A fault's own message. */
    readonly detail?: string;
    /** The index in the report's `mistakes` of the one that shows it. */
    readonly mistake?: number;
  };

/** A fault costs its match for certain. A sign of weak play only hints at a cause, so its matches count for this much. */
export const SHARE_OF_A_HINT = 0.5;

export function shareOf<Item>(items: readonly Item[], isCounted: (item: Item) => boolean): Share {
  return { count: items.filter(isCounted).length, of: items.length };
}

export const rateOf = ({ count, of }: Share): number => (of === 0 ? 0 : count / of);

/** What the search for a pattern is given. */
export interface Inquiry<Match> {
  /** A finding's figures are of these. */
  readonly all: readonly Match[];
  /** Those that no finding explains yet. */
  readonly open: readonly Match[];
  /** The same, without repeats. Only these are tested. */
  readonly evidence: readonly Match[];
}

export interface Pattern<Match> {
  readonly finding: Finding<Match>;
  /** No later pattern is looked for in the matches that it explains. */
  explains(match: Match): boolean;
}
