import type { Game, Rules, Seat } from '../game/game.ts';
import {
  advance,
  explainRefusal,
  forfeit,
  isEndedByFault,
  isPlain,
  outcomeOf,
  PASS,
  type Progress,
  seatToMove,
  skip,
} from '../game/progress.ts';
import { LIMITS } from '../limits.ts';
import {
  type Fault,
  faultsOf,
  type MatchRecord,
  type Receipt,
  type SeatFault,
  settingsOfRecord,
  UNFINISHED,
} from './record.ts';
import { replayMoves } from './replay.ts';
import type { MatchSettings } from './settings.ts';

export interface Failure {
  readonly fault: Fault;
  readonly detail: string;
  readonly receipt?: Receipt;
}

export type Decision = { readonly cpuMs: number; readonly log: string } & (
  | { readonly move: string }
  | Failure
);

export interface MatchPlan {
  readonly settings: MatchSettings;
  readonly seed: number;
  /** A game that is not plain needs one. A plain game ignores it. */
  readonly secret?: string;
  /** Legal moves played before the strategies take over. */
  readonly opening?: readonly string[];
  /** The faults among those moves, if they come from another match. Their `decision` is negative. */
  readonly openingFaults?: readonly SeatFault[];
  readonly onIllegal?: 'lose' | 'pass';
  /** Leaves the match unfinished once its decisions have used this much CPU time in all. */
  readonly stopsAfterMs?: number;
  /** May pause the match, or abandon it by rejecting. */
  readonly beforeDecision?: () => Promise<void> | undefined;
}

const LOG_FULL = '[this match has no room for more logs]\n';

/** Keeps the true position and the record of a match in progress. It checks every move against the rules. */
export class Scoresheet {
  readonly rules: Rules;
  readonly #game: Game;
  readonly #players: readonly string[];
  readonly #plan: MatchPlan;
  readonly #moves: string[];
  readonly #seats: Seat[] = [];
  readonly #cpuMs: number[] = [];
  readonly #logs: string[] = [];
  readonly #passes: string[] = [];
  readonly #faults: SeatFault[];
  /** How many characters each seat has printed. */
  readonly #printed: number[];
  #budgets: MatchRecord['budgets'];
  #progress: Progress;
  #isOver: boolean;

  constructor(game: Game, players: readonly string[], plan: MatchPlan) {
    const { settings, secret, opening = [], openingFaults: faults = [] } = plan;
    const { rules, last } = replayMoves(game, {
      settings,
      secret,
      moves: opening,
      opening: opening.length,
      faults,
    });
    if (secret === undefined && !isPlain(game, rules))
      throw new Error(`A match of ${game.name} needs a secret`);
    this.rules = rules;
    this.#game = game;
    this.#players = players;
    this.#plan = plan;
    this.#moves = [...opening];
    this.#faults = [...faults];
    this.#printed = last.turns.map(() => 0);
    this.#progress = last;
    this.#isOver = outcomeOf(rules, last) !== null;
  }

  /** Continues a match from its unfinished record. */
  static resume(game: Game, record: MatchRecord): Scoresheet {
    const sheet = new Scoresheet(game, record.players, planOfRecord(record));
    sheet.#budgets = record.budgets;
    for (const [index, decision] of decisionsOf(record).entries()) sheet.enter(decision, record.seats[index]);
    return sheet;
  }

  get progress(): Progress {
    return this.#progress;
  }

  /** The seat that decides next, or `null` once the match is over. Seats that move together decide in seat order. */
  get toMove(): Seat | null {
    return this.#isOver ? null : seatToMove(this.rules, this.#progress);
  }

  /** Writes down a decision. `seat` must be to move. */
  enter(decision: Decision, seat = Number(this.toMove)): void {
    const { rules } = this;
    const next = 'move' in decision ? advance(rules, this.#progress, decision.move, seat) : '';
    const failure = typeof next === 'string' ? describeFailure(decision, next) : null;
    const skipped =
      failure?.reason === 'illegal-move' && this.#plan.onIllegal === 'pass'
        ? skip(rules, this.#progress)
        : '';

    if (failure === null) {
      this.#moves.push((decision as { move: string }).move);
      this.#progress = next as Progress;
    } else if (typeof skipped !== 'string') {
      this.#moves.push(PASS);
      this.#passes.push(failure.detail);
      this.#progress = skipped;
    } else {
      this.#faults.push({ seat, decision: this.#seats.length, ...failure });
      this.#progress = forfeit(rules, this.#progress, seat);
    }
    this.#seats.push(seat);
    this.#cpuMs.push(decision.cpuMs);
    // What was printed just before a fault is what its team needs most.
    this.#logs.push(
      failure !== null && typeof skipped === 'string' ? decision.log : this.#fitLog(decision.log, seat),
    );
    this.#isOver = outcomeOf(rules, this.#progress) !== null;
  }

  toRecord(): MatchRecord {
    const { settings, seed, secret, opening = [], onIllegal } = this.#plan;
    const { moveMs, maxTurns, rules, seats } = settings;
    const format = isPlain(this.#game, this.rules) ? 1 : 2;
    const { winner = null, reason = UNFINISHED, ranks, scores } = outcomeOf(this.rules, this.#progress) ?? {};
    if (format === 2 && scores !== undefined && !(scores.length === seats && scores.every(Number.isFinite)))
      throw new Error(`scores() must give a number for each seat, and gave ${scores}`);
    const { seat: _, decision: __, ...fault } = (isEndedByFault(this.#progress) && this.#faults.at(-1)) || {};
    return {
      format,
      game: this.#game.id,
      gameVersion: this.#game.version,
      settings: { moveMs, maxTurns, rules, ...(format === 2 && { seats }) },
      players: this.#players,
      ...(this.#budgets && { budgets: this.#budgets }),
      seed,
      ...(format === 2 && { secret }),
      moves: [...this.#moves],
      ...(opening.length > 0 && { opening: opening.length }),
      ...(onIllegal === 'pass' && { passes: [...this.#passes] }),
      ...{ winner, reason, detail: '' },
      ...fault,
      ...(format === 2 && { ...(ranks && { ranks }), ...(scores && { scores }), faults: [...this.#faults] }),
      seats: [...this.#seats],
      cpuMs: [...this.#cpuMs],
      logs: [...this.#logs],
    };
  }

  #fitLog(log: string, seat: Seat): string {
    const before = this.#printed[seat];
    this.#printed[seat] += log.length;
    if (this.#printed[seat] <= LIMITS.matchLogLength) return log;
    return before <= LIMITS.matchLogLength ? LOG_FULL : '';
  }
}

/** What the strategies answered, in the order of a record's `seats`. */
export function decisionsOf(record: MatchRecord): Decision[] {
  const faults = new Map(faultsOf(record).map((fault) => [fault.decision, fault]));
  let played = record.opening ?? 0;
  return record.seats.map((_, decision) => {
    const fault = faults.get(decision);
    const move = fault === undefined ? record.moves[played++] : fault.refusedMove;
    const reply = move === undefined ? ({ ...fault, fault: fault?.reason } as Failure) : { move };
    return { ...reply, cpuMs: record.cpuMs[decision], log: record.logs[decision] };
  });
}

/** Returns the settings, the seed, the secret and the opening that a recorded match began with. */
export function planOfRecord(record: MatchRecord): MatchPlan {
  const { seed, secret, moves, opening = 0, faults = [] } = record;
  const openingFaults = faults.filter(({ decision }) => decision < 0);
  return {
    settings: settingsOfRecord(record),
    seed,
    secret,
    opening: moves.slice(0, opening),
    openingFaults,
  };
}

function describeFailure(decision: Decision, refusal: string): Omit<SeatFault, 'seat' | 'decision'> {
  if ('move' in decision)
    return {
      reason: 'illegal-move',
      detail: explainRefusal(decision.move, refusal),
      refusedMove: decision.move,
    };
  const { fault, detail, receipt } = decision;
  return { reason: fault, detail, ...(receipt && { receipt }) };
}
