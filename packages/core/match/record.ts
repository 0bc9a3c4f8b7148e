import type { Seat } from '../game/game.ts';
import { FAULTS, type Fault } from './faults.ts';
import type { MatchRecord, Receipt, SeatFault } from './record-schema.ts';
import type { MatchSettings } from './settings.ts';

export type { Fault, MatchRecord, Receipt, SeatFault };

/** The `reason` of a friendly that is still being played. */
export const UNFINISHED = 'unfinished';

/** The `reason` of a match by hand that the person gave up. */
export const RESIGNED = 'resigned';

/** How a match ended. A plain game's has only a winner. */
export type Result = Pick<MatchRecord, 'winner' | 'ranks' | 'scores'>;

export function settingsOfRecord({ settings, players }: MatchRecord): MatchSettings {
  return { ...settings, seats: players.length, languageMoveMs: {} };
}

/** `own` sits in `seat`, and `opponent` in every other one. */
export function inSeatOrder<Own, Opponent>(
  { seats }: Pick<MatchSettings, 'seats'>,
  seat: Seat,
  own: Own,
  opponent: Opponent,
): (Own | Opponent)[] {
  return Array.from({ length: seats }, (_, each) => (each === seat ? own : opponent));
}

export function budgetOf({ budgets, settings }: MatchRecord, seat: Seat): number {
  return budgets?.[seat] ?? settings.moveMs;
}

/** The record, with the time that one of its seats was given. */
export function withBudget(record: MatchRecord, seat: Seat, moveMs = budgetOf(record, seat)): MatchRecord {
  if (moveMs === budgetOf(record, seat)) return record;
  return {
    ...record,
    budgets: record.players.map((_, each) => (each === seat ? moveMs : budgetOf(record, each))),
  };
}

export function isFault(reason: string): reason is Fault {
  return (FAULTS as readonly string[]).includes(reason);
}

/** A record's faults, in the order they were made. In format 1, the only one is the loser's, and ends the match. */
export function faultsOf(record: MatchRecord): readonly SeatFault[] {
  const { format, winner, reason, detail, refusedMove, receipt, moves, opening = 0 } = record;
  if (format === 2) return record.faults ?? [];
  if (!isFault(reason) || winner === null) return [];
  return [{ seat: 1 - winner, decision: moves.length - opening, reason, detail, refusedMove, receipt }];
}

/** Removes the logs and the crash details of every seat that is not in `ownSeats`. */
export function redact(record: MatchRecord, ownSeats: readonly Seat[]): MatchRecord {
  // The whole error is hidden, because its message can quote the source code just as its stack can.
  const faults = faultsOf(record).map((fault) =>
    fault.reason === 'crash' && !ownSeats.includes(fault.seat)
      ? { ...fault, detail: 'the strategy threw an error, which only its team can read' }
      : fault,
  );
  return {
    ...record,
    detail: isFault(record.reason) ? (faults.at(-1)?.detail ?? '') : record.detail,
    ...(record.faults && { faults }),
    logs: record.logs.map((log, decision) => (ownSeats.includes(record.seats[decision]) ? log : '')),
  };
}
