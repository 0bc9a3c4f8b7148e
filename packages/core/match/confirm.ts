// A record that was made on somebody else's machine counts only if this referee would have written the same.
import type { Game } from '../game/game.ts';
import { type MatchRecord, withBudget } from './record.ts';
import { decisionsOf, type MatchPlan, Scoresheet } from './scoresheet.ts';

/** Who sits in a seat, and their time for a decision. */
export interface Seated {
  readonly name: string;
  readonly moveMs: number;
}

/**
 * Plays a record's decisions again in the planned match, and gives the record that results, with the players' names.
 * It gives `null` if the two differ in anything else, or if the decisions do not make one whole match.
 */
export function confirmRecord(
  game: Game,
  seated: readonly Seated[],
  plan: MatchPlan,
  claimed: MatchRecord,
): MatchRecord | null {
  const { seats, cpuMs, logs } = claimed;
  if (cpuMs.length !== seats.length || logs.length !== seats.length) return null;
  const players = seated.map(({ name }) => name);
  const sheet = new Scoresheet(game, players, plan);
  for (const decision of decisionsOf(claimed)) {
    const seat = sheet.toMove;
    if (seat === null || decision.cpuMs < 0) return null;
    if ('move' in decision ? decision.cpuMs > seated[seat].moveMs : decision.fault === undefined) return null;
    sheet.enter(decision, seat);
  }
  if (sheet.toMove !== null) return null;
  const record = seated.reduce(
    (sofar, { moveMs }, seat) => withBudget(sofar, seat, moveMs),
    sheet.toRecord(),
  );
  return inKeyOrder(record) === inKeyOrder({ ...claimed, players }) ? record : null;
}

function inKeyOrder(record: MatchRecord): string {
  return JSON.stringify(record, (_key, value) =>
    value === null || typeof value !== 'object' || Array.isArray(value)
      ? value
      : Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))),
  );
}
