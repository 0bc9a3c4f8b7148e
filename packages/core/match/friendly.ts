// A friendly is a match outside any tournament. It has a team's side, and an opponent.
import type { Game, Seat } from '../game/game.ts';

/** A person is waiting for these: a draft's match, one decision, and a match against a human. */
export const REQUESTED = ['try', 'advice', 'human'] as const;
/** These follow from an accepted upload: against the team's previous entry, the house, and other entries. */
export const PRACTICE = ['comparison', 'house', 'ladder'] as const;

/** A `check` is the match behind one of an upload's warnings. It is stored once it has been played. */
export const PURPOSES = [...REQUESTED, ...PRACTICE, 'check'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** `open` waits for a human's move, and `waiting` for a worker. */
export const MATCH_STATUSES = ['waiting', 'open', 'finished', 'refused'] as const;
export type MatchStatus = (typeof MATCH_STATUSES)[number];

/** Gives the status of a match that a person plays. `toMove` is `null` once it is over. */
export function statusByHand(toMove: Seat | null, humanSeat: number): MatchStatus {
  if (toMove === null) return 'finished';
  return toMove === humanSeat ? 'open' : 'waiting';
}

/** The house strategies that every upload meets, weakest first: the game's own, if it has any. */
export function houseLadder(game: Game, house: Iterable<string>): string[] {
  const own = Object.keys(game.house).filter((name) => game.house[name].ladder !== false);
  const common = [...house].filter((name) => !Object.hasOwn(game.house, name));
  if (own.length > 0) return own;
  // Only a game that is not plain has `montecarlo`. The other two know nothing of chance or scores.
  return common.includes('montecarlo') ? ['random', 'montecarlo'] : common;
}
