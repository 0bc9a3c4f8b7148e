// The matches that a report is made of, and what each was for the strategy.
import type { Seat } from '../game/game.ts';
import { asDuel } from '../ranking/comparison.ts';
import type { Digest } from './digest.ts';
import type { Mistake } from './mistake.ts';

export interface Opponent {
  /** As it is shown: a team's or a house strategy's name. It is empty where there is no single one. */
  readonly opponent: string;
  readonly opponentKind: 'house' | 'team';
  /** Which of the same team's versions it is, if it is one. */
  readonly ownVersion?: number;
}

export interface ReportedMatch extends Opponent {
  readonly digest: Digest;
  /** `null` is practice. */
  readonly tournament: number | null;
  /** `null` if the coach looked and found none. It is missing until the coach has looked. */
  readonly mistake?: Mistake | null;
}

/**
 * As the site shows it: a tournament's match is judged against the best of the others, and a practice match by each
 * side's mean place. A fault always loses, and nothing else loses a match that has no opponent.
 */
export function resultOf({ digest, tournament }: ReportedMatch): 'won' | 'drawn' | 'lost' {
  const { fault, ranks, ownSeats } = digest;
  if (fault !== null) return 'lost';
  if (ownSeats.length === ranks.length) return 'won';
  const isOwn = ranks.map((_, seat) => ownSeats.includes(seat));
  if (tournament === null && ranks.length > 2) {
    const { winner } = asDuel({ winner: null, ranks }, isOwn);
    return winner === null ? 'drawn' : winner === 0 ? 'won' : 'lost';
  }
  const best = (side: boolean): number => Math.min(...ranks.filter((_, seat) => isOwn[seat] === side));
  const lead = best(false) - best(true);
  return lead > 0 ? 'won' : lead < 0 ? 'lost' : 'drawn';
}

export const isWon = (match: ReportedMatch): boolean => resultOf(match) === 'won';
export const isDrawn = (match: ReportedMatch): boolean => resultOf(match) === 'drawn';
export const isLost = (match: ReportedMatch): boolean => resultOf(match) === 'lost';

/** A game for one has no rival to lose to, and any match of it might have gone better. */
export const isAlone = ({ digest }: ReportedMatch): boolean => digest.ranks.length === 1;

/** A strategy that has several seats is counted once, in the first of them. */
export const seatOf = ({ digest }: ReportedMatch): Seat => digest.ownSeats[0];

/** Who `team` played against, given what had each of the other seats. */
export function opponentAmong(
  others: readonly { kind: string; name: string; version?: number }[],
  team: string,
): Opponent {
  const sides = groupsOf(others, ({ kind, name, version }) => `${kind} ${version} ${name}`);
  if (sides.length !== 1) return { opponent: '', opponentKind: 'team' };
  const [{ kind, name, version }] = others;
  if (kind === 'house') return { opponent: name, opponentKind: 'house' };
  return { opponent: name, opponentKind: 'team', ownVersion: name === team ? version : undefined };
}

/** A team may have the name of a house strategy. */
export const opponentOf = ({ opponent, opponentKind, ownVersion }: ReportedMatch): string =>
  `${opponentKind} ${ownVersion} ${opponent}`;

export function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...Map.groupBy(items, keyOf).values()];
}

/** The largest group comes first. */
export function largestGroups<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  return groupsOf(items, keyOf).sort((a, b) => b.length - a.length);
}

/** Where there is most to learn from a replay, as a rule. */
export function shortestOf<Match extends ReportedMatch>(matches: readonly Match[]): Match {
  return matches.reduce((best, match) => (match.digest.moveCount < best.digest.moveCount ? match : best));
}

/** The matches against each house strategy. They are the yardstick, since a sound strategy beats all but the strongest. */
export function byHouseStrategy<Match extends ReportedMatch>(matches: readonly Match[]): Match[][] {
  return groupsOf(
    matches.filter(({ opponentKind }) => opponentKind === 'house'),
    opponentOf,
  );
}

/** A team's entry may change between tournaments, so only matches of the same one are compared. */
export const pairingOf = (match: ReportedMatch): string => `${match.tournament} ${opponentOf(match)}`;
