import type { Seat } from '../game/game.ts';
import type { MatchSettings } from './settings.ts';

export const RECORD_FORMAT = 1;

/** The `reason` of a friendly that is still being played. */
export const UNFINISHED = 'unfinished';

/** The `reason` of a match by hand that the person gave up. */
export const RESIGNED = 'resigned';

export const FAULTS = ['timeout', 'memory', 'crash', 'illegal-move'] as const;
export type Fault = (typeof FAULTS)[number];

/** The evidence for a `timeout` or `memory` verdict. */
export interface Receipt {
  readonly budgetMs: number;
  readonly cpuMs: number;
  readonly elapsedMs: number;
  readonly peakMemoryMb: number;
  /** The machine and process that judged, such as `lab-12:4711`. */
  readonly worker: string;
}

/** A played match, with all that is needed to replay it. docs/records.md describes each field. */
export interface MatchRecord {
  readonly format: typeof RECORD_FORMAT;
  readonly game: string;
  readonly gameVersion: number;
  readonly settings: MatchSettings;
  readonly players: readonly [string, string];
  readonly seed: number;
  readonly moves: readonly string[];
  /** How many of the first moves were a given opening, and not decisions. */
  readonly opening?: number;
  /** Why each `pass` among the moves was forced. Present only if illegal replies skipped the turn. */
  readonly passes?: readonly string[];
  readonly winner: Seat | null;
  readonly reason: string;
  readonly detail: string;
  /** The reply that the rules refused, after an `illegal-move`. */
  readonly refusedMove?: string;
  readonly receipt?: Receipt;
  /** `seats`, `cpuMs` and `logs` have one item for each decision, including a last one that was a fault. */
  readonly seats: readonly Seat[];
  readonly cpuMs: readonly number[];
  readonly logs: readonly string[];
}

export const SEATS: readonly Seat[] = [0, 1];

export function opponentOf(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

export function inSeatOrder<Own, Opponent>(
  seat: number,
  own: Own,
  opponent: Opponent,
): [Own | Opponent, Own | Opponent] {
  return seat === 0 ? [own, opponent] : [opponent, own];
}

/** The seat whose fault ended the match, if one did. */
export function faultySeat(record: Pick<MatchRecord, 'winner' | 'reason'>): Seat | null {
  const isFault = (FAULTS as readonly string[]).includes(record.reason);
  return isFault && record.winner !== null ? opponentOf(record.winner) : null;
}

/** Removes the logs and the crash details of every seat that is not in `ownSeats`. */
export function redact(record: MatchRecord, ownSeats: readonly Seat[]): MatchRecord {
  const faulty = faultySeat(record);
  // The whole error is hidden, because its message can quote the source code just as its stack can.
  const hidesError = record.reason === 'crash' && faulty !== null && !ownSeats.includes(faulty);
  return {
    ...record,
    detail: hidesError ? 'the strategy threw an error, which only its team can read' : record.detail,
    logs: record.logs.map((log, decision) => (ownSeats.includes(record.seats[decision]) ? log : '')),
  };
}
