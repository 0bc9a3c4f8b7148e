/** Checks a `player` that a strategy passes to its board, because strategies are not type-checked. */
export function seatOf(player: number, seats = 2): number {
  if (Number.isInteger(player) && player >= 0 && player < seats) return player;
  const numbers = seats === 2 ? 'the number 0 or 1' : `a number from 0 to ${seats - 1}`;
  throw new RangeError(`A player is ${numbers}, not ${JSON.stringify(player)}. Yours is state.idInParty`);
}
