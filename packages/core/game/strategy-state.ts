import { type MatchSettings, rulesOf } from '../match/settings.ts';
import type { Game, Outcome, Rules, Seat } from './game.ts';
import {
  advance,
  explainRefusal,
  extrasOf,
  legalMovesOf,
  movesOf,
  outcomeOf,
  type PlainRules,
  type Progress,
  seatToMove,
} from './progress.ts';
import type { Sight } from './sight.ts';
import type { State } from './strategy.ts';

/** What stays the same in all the states that one strategy sees in one match. */
export interface Viewpoint {
  readonly rules: Rules;
  readonly seat: Seat;
  readonly isPlain: boolean;
  readonly hasSecrets: boolean;
  readonly timeLeftMs: () => number;
}

export function viewpointOf(
  game: Game,
  settings: MatchSettings,
  seat: Seat,
  timeLeftMs: () => number,
): Viewpoint {
  const rules = rulesOf(game, settings);
  return {
    rules,
    seat,
    isPlain: settings.seats === undefined,
    hasSecrets: rules.secrets !== undefined,
    timeLeftMs,
  };
}

const guess = (): number => Math.random();

/**
 * The `state` of `decidePlay`. Every member is a getter, so none can be assigned, and the methods
 * still work when taken apart, as in `const { play } = state`.
 */
export class StrategyState implements State {
  readonly #viewpoint: Viewpoint;
  readonly #progress: Progress;
  /** Its position has blanks for what the seat may not know. The seat is to move, and the match goes on. */
  readonly #isView: boolean;
  #board: unknown;

  constructor(viewpoint: Viewpoint, progress: Progress, isView = false) {
    this.#viewpoint = viewpoint;
    this.#progress = progress;
    this.#isView = isView;
  }

  /** The state that a decision begins from. This runs nothing that a strategy could have replaced. */
  static of(viewpoint: Viewpoint, { position, turnsLeft, turns, trail, out }: Sight): StrategyState {
    const extras = viewpoint.isPlain ? null : extrasOf(guess, out);
    return new StrategyState(viewpoint, { position, turnsLeft, turns, trail, extras }, viewpoint.hasSecrets);
  }

  get idInParty(): Seat {
    return this.#viewpoint.seat;
  }

  get seats(): number {
    return this.#progress.turns.length;
  }

  get toMove(): Seat {
    const { rules, seat } = this.#viewpoint;
    return this.#isView ? seat : seatToMove(rules, this.#progress, seat);
  }

  get numTurn(): number {
    return this.#progress.turns[this.toMove];
  }

  get turnsLeft(): number {
    return this.#progress.turnsLeft;
  }

  get history(): string[] {
    const moves = movesOf(this.#progress);
    for (const { move } of this.#progress.extras?.choices ?? []) moves.push(String(move));
    return moves;
  }

  get board(): unknown {
    const { rules, seat, isPlain } = this.#viewpoint;
    const { position } = this.#progress;
    this.#board ??= isPlain ? (rules as PlainRules).board(position) : rules.board(position, seat);
    return this.#board;
  }

  get legalMoves(): () => string[] {
    return () => {
      const { rules, seat } = this.#viewpoint;
      return this.#isView
        ? rules.legalMoves(this.#progress.position, seat)
        : legalMovesOf(rules, this.#progress, seat);
    };
  }

  get play(): (move: string) => State {
    return (move) => new StrategyState(this.#viewpoint, this.#after(this.#whole(), move));
  }

  get playAll(): (moves: readonly (string | null)[]) => State {
    return (moves) => {
      const { rules, seat } = this.#viewpoint;
      if (!Array.isArray(moves) || moves.length !== this.seats)
        throw new TypeError(`playAll() takes a list of length ${this.seats}, with a move for each seat`);
      let progress = this.#whole();
      do {
        const mover = seatToMove(rules, progress, seat);
        if (typeof moves[mover] !== 'string') throw new TypeError(`playAll() needs a move for seat ${mover}`);
        progress = this.#after(progress, moves[mover]);
      } while (progress.extras?.choices.length);
      return new StrategyState(this.#viewpoint, progress);
    };
  }

  get sample(): () => State {
    return () => (this.#isView ? new StrategyState(this.#viewpoint, this.#whole()) : this);
  }

  get outcome(): () => Outcome | null {
    return () => (this.#isView ? null : outcomeOf(this.#viewpoint.rules, this.#progress));
  }

  get timeLeftMs(): () => number {
    return this.#viewpoint.timeLeftMs;
  }

  /** Without this, `console.log(state)` and `JSON.stringify(state)` would show nothing: they skip getters. */
  toJSON(): object {
    const { idInParty, toMove, numTurn, turnsLeft, history } = this;
    return { idInParty, toMove, numTurn, turnsLeft, history };
  }

  #whole(): Progress {
    const progress = this.#progress;
    if (!this.#isView) return progress;
    const { rules, seat } = this.#viewpoint;
    return { ...progress, position: rules.secrets?.sample(progress.position, seat, guess) as object };
  }

  #after(progress: Progress, move: unknown): Progress {
    if (typeof move !== 'string')
      throw new TypeError(`play() takes a move as a string, and got ${typeof move}`);
    const next = advance(this.#viewpoint.rules, progress, move, this.#viewpoint.seat);
    if (typeof next === 'string') throw new Error(`Illegal move ${explainRefusal(move, next)}`);
    return next;
  }
}
