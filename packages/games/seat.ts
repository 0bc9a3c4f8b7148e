import type { Seat } from 'joute/game';

/** Checks a `player` that a strategy passes to its board, because strategies are not type-checked. */
export function seatOf(player: number): Seat {
  if (player === 0 || player === 1) return player;
  throw new RangeError(
    `A player is the number 0 or 1, not ${JSON.stringify(player)}. Yours is state.idInParty`,
  );
}
