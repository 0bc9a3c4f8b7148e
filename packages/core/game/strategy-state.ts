import { type MatchSettings, rulesOf } from '../match/settings.ts';
import type { Game, Outcome, Rules, Seat } from './game.ts';
import {
  advance,
  boardOf,
  explainRefusal,
  isMidTurn,
  legalMovesOf,
  movesOf,
  outcomeOf,
  type Progress,
  pendingMoves,
  resumer,
  type Sight,
  seatsOut,
  seatToMove,
  type Trail,
} from './progress.ts';
import type { State } from './strategy.ts';

/** What stays the same in all the states that one strategy sees in one match. */
export interface Viewpoint {
  readonly rules: Rules;
  readonly seat: Seat;
  readonly resume: (sight: Sight) => Progress;
  readonly hasSecrets: boolean;
  readonly timeLeftMs: () => number;
}

export function viewpointOf(
  game: Game,
  settings: Pick<MatchSettings, 'rules' | 'seats'>,
  seat: Seat,
  timeLeftMs: () => number,
): Viewpoint {
  const rules = rulesOf(game, settings);
  return {
    rules,
    seat,
    resume: resumer(game, rules, guess),
    hasSecrets: rules.secrets !== undefined,
    timeLeftMs,
  };
}

/** With its trail, this is all that tells a state from the others of its match. It is plain data. */
export interface SavedState extends Omit<Sight, 'trail'> {
  /** The moves so far of a turn in which seats move together. */
  readonly pending: readonly string[];
  readonly isView: boolean;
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
  static of(viewpoint: Viewpoint, sight: Sight): StrategyState {
    return new StrategyState(viewpoint, viewpoint.resume(sight), viewpoint.hasSecrets);
  }

  /** This and the next two are for a language in which states and boards are compared and copied by value. */
  static save(state: StrategyState): [SavedState, Trail | null] {
    const progress = state.#progress;
    const { position, turnsLeft, turns, trail } = progress;
    const pending = pendingMoves(progress).map(({ move }) => String(move));
    return [{ position, turnsLeft, turns, out: seatsOut(progress), pending, isView: state.#isView }, trail];
  }

  /** `like` is any state of the same match. */
  static restore(like: StrategyState, saved: SavedState, trail: Trail | null): StrategyState {
    let progress = like.#viewpoint.resume({ ...saved, trail });
    for (const move of saved.pending) progress = like.#after(progress, move);
    return new StrategyState(like.#viewpoint, progress, saved.isView);
  }

  static boardKey(state: StrategyState): unknown {
    const { position } = state.#progress;
    return state.#viewpoint.rules.boardKey?.(position) ?? position;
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
    for (const { move } of pendingMoves(this.#progress)) moves.push(String(move));
    return moves;
  }

  get board(): unknown {
    this.#board ??= boardOf(this.#viewpoint.rules, this.#progress, this.#viewpoint.seat);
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
      } while (isMidTurn(progress));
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
