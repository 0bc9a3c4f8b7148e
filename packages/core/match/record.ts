import type { Game, Seat } from '../game/game.ts';
import { isPlainGame, type MatchSettings } from './settings.ts';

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

/** The fault that put a seat out. */
export interface SeatFault {
  readonly seat: Seat;
  /** Its index in the record's `seats`, `cpuMs` and `logs`. It is negative in the opening, whose last play is -1. */
  readonly decision: number;
  readonly reason: Fault;
  readonly detail: string;
  /** The reply that the rules refused, after an `illegal-move`. */
  readonly refusedMove?: string;
  readonly receipt?: Receipt;
}

/** How a match ended. A plain game's has only a winner. */
export type Result = Pick<MatchRecord, 'winner' | 'ranks' | 'scores'>;

/** A played match, with all that is needed to replay it. docs/reference/files.md describes each field. */
export interface MatchRecord {
  /** 1 for a plain game, and 2 for any other. */
  readonly format: 1 | 2;
  readonly game: string;
  readonly gameVersion: number;
  /** Format 1 has no `seats`. `settingsOfRecord` gives them whole. */
  readonly settings: Pick<MatchSettings, 'moveMs' | 'maxTurns' | 'rules'> & { readonly seats?: number };
  readonly players: readonly string[];
  /** Each seat's time for a decision, if some seat's is not `settings.moveMs`. */
  readonly budgets?: readonly number[];
  readonly seed: number;
  /** In format 2, it gives the match's chance. Nobody is shown it until the match is over. */
  readonly secret?: string;
  readonly moves: readonly string[];
  /** How many of the first moves were a given opening, and not decisions. */
  readonly opening?: number;
  /** Why each `pass` among the moves was forced. Present only if illegal replies skipped the turn. */
  readonly passes?: readonly string[];
  readonly winner: Seat | null;
  readonly reason: string;
  readonly detail: string;
  /** These two describe the fault that ended the match, if one did. */
  readonly refusedMove?: string;
  readonly receipt?: Receipt;
  /** A finished record in format 2 has `ranks` and `faults`, and `scores` if its game has them. */
  readonly ranks?: readonly number[];
  readonly scores?: readonly number[];
  readonly faults?: readonly SeatFault[];
  /** `seats`, `cpuMs` and `logs` have one item for each decision, including those that were faults. */
  readonly seats: readonly Seat[];
  readonly cpuMs: readonly number[];
  readonly logs: readonly string[];
}

export function recordFormatOf(game: Game, settings: MatchSettings): MatchRecord['format'] {
  return isPlainGame(game, settings) ? 1 : 2;
}

export function settingsOfRecord({
  settings,
  players,
}: Pick<MatchRecord, 'settings' | 'players'>): MatchSettings {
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

export function budgetOf(
  { budgets, settings }: Pick<MatchRecord, 'budgets' | 'settings'>,
  seat: Seat,
): number {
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
