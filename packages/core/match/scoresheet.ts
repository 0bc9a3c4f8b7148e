import type { Game, Rules, Seat } from '../game/game.ts';
import { advance, explainRefusal, movesOf, outcomeOf, type Progress, skip } from '../game/progress.ts';
import type { Fault, Receipt } from './record.ts';
import { type MatchRecord, opponentOf, RECORD_FORMAT, UNFINISHED } from './record.ts';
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
  /** Legal moves played before the strategies take over. */
  readonly opening?: readonly string[];
  readonly onIllegal?: 'lose' | 'pass';
  /** Leaves the match unfinished once its decisions have used this much CPU time in all. */
  readonly stopsAfterMs?: number;
  /** May pause the match, or abandon it by rejecting. */
  readonly beforeDecision?: () => Promise<void> | undefined;
}

type MatchResult = Pick<MatchRecord, 'winner' | 'reason' | 'detail' | 'refusedMove' | 'receipt'>;

/** Keeps the true position and the record of a match in progress. It checks every move against the rules. */
export class Scoresheet {
  readonly #game: Game;
  readonly #rules: Rules;
  readonly #players: readonly [string, string];
  readonly #plan: MatchPlan;
  readonly #seats: Seat[] = [];
  readonly #cpuMs: number[] = [];
  readonly #logs: string[] = [];
  readonly #passes: string[] = [];
  #progress: Progress;
  #result: MatchResult | null = null;

  constructor(game: Game, players: readonly [string, string], plan: MatchPlan) {
    const { settings, opening = [] } = plan;
    this.#game = game;
    this.#rules = game.rules(settings.rules);
    this.#players = players;
    this.#plan = plan;
    this.#progress = replayMoves(this.#rules, settings.maxTurns, opening)[opening.length];
    this.#noteOutcome();
  }

  /** Continues a match from its unfinished record. */
  static resume(game: Game, record: MatchRecord): Scoresheet {
    const sheet = new Scoresheet(game, record.players, planOf(record));
    for (const [index, move] of record.moves.slice(record.opening ?? 0).entries()) {
      sheet.enter({ move, cpuMs: record.cpuMs[index], log: record.logs[index] });
    }
    return sheet;
  }

  get progress(): Progress {
    return this.#progress;
  }

  /** `null` once the match is over. */
  get toMove(): Seat | null {
    return this.#result === null ? this.#rules.toMove(this.#progress.position) : null;
  }

  /** Writes down the decision of the seat to move. */
  enter(decision: Decision): void {
    const seat = this.#rules.toMove(this.#progress.position);
    this.#seats.push(seat);
    this.#cpuMs.push(decision.cpuMs);
    this.#logs.push(decision.log);

    let next = applyDecision(this.#rules, this.#progress, decision);
    if ('reason' in next) {
      const isForgiven = next.reason === 'illegal-move' && this.#plan.onIllegal === 'pass';
      const skipped = isForgiven ? skip(this.#rules, this.#progress) : null;
      if (skipped === null || typeof skipped === 'string') {
        this.#result = { winner: opponentOf(seat), ...next };
        return;
      }
      this.#passes.push(next.detail);
      next = skipped;
    }
    this.#progress = next;
    this.#noteOutcome();
  }

  toRecord(): MatchRecord {
    const { settings, seed, opening = [], onIllegal } = this.#plan;
    return {
      format: RECORD_FORMAT,
      game: this.#game.id,
      gameVersion: this.#game.version,
      settings: { moveMs: settings.moveMs, maxTurns: settings.maxTurns, rules: settings.rules },
      players: this.#players,
      seed,
      moves: movesOf(this.#progress),
      ...(opening.length > 0 && { opening: opening.length }),
      ...(onIllegal === 'pass' && { passes: [...this.#passes] }),
      ...(this.#result ?? { winner: null, reason: UNFINISHED, detail: '' }),
      seats: [...this.#seats],
      cpuMs: [...this.#cpuMs],
      logs: [...this.#logs],
    };
  }

  #noteOutcome(): void {
    const outcome = outcomeOf(this.#rules, this.#progress);
    if (outcome !== null) this.#result = { winner: outcome.winner, reason: outcome.reason, detail: '' };
  }
}

/** Returns the settings, the seed and the opening that a recorded match began with. */
export function planOf({ settings, seed, moves, opening = 0 }: MatchRecord): MatchPlan {
  return { settings, seed, opening: moves.slice(0, opening) };
}

/** Returns the state after the decision's move, or the fault that ends the match. */
function applyDecision(
  rules: Rules,
  progress: Progress,
  decision: Decision,
): Progress | Omit<MatchResult, 'winner'> {
  if ('fault' in decision) {
    const { fault, detail, receipt } = decision;
    return { reason: fault, detail, ...(receipt && { receipt }) };
  }
  const next = advance(rules, progress, decision.move);
  if (typeof next !== 'string') return next;
  return { reason: 'illegal-move', detail: explainRefusal(decision.move, next), refusedMove: decision.move };
}
