import type { Outcome, Rules, Seat } from './game.ts';
import { advance, explainRefusal, legalMovesOf, movesOf, outcomeOf, type Progress } from './progress.ts';
import type { State } from './strategy.ts';

/** What stays the same in all the states that one strategy sees in one match. */
export interface Viewpoint {
  readonly rules: Rules;
  readonly seat: Seat;
  readonly timeLeftMs: () => number;
}

/**
 * The `state` of `decidePlay`. Every member is a getter, so none can be assigned, and the methods
 * still work when taken apart, as in `const { play } = state`.
 */
export class StrategyState implements State {
  readonly #viewpoint: Viewpoint;
  readonly #progress: Progress;
  #board: unknown;

  constructor(viewpoint: Viewpoint, progress: Progress) {
    this.#viewpoint = viewpoint;
    this.#progress = progress;
  }

  get idInParty(): Seat {
    return this.#viewpoint.seat;
  }

  get toMove(): Seat {
    return this.#viewpoint.rules.toMove(this.#progress.position);
  }

  get numTurn(): number {
    return this.#progress.turns[this.toMove];
  }

  get turnsLeft(): number {
    return this.#progress.turnsLeft;
  }

  get history(): string[] {
    return movesOf(this.#progress);
  }

  get board(): unknown {
    this.#board ??= this.#viewpoint.rules.board(this.#progress.position);
    return this.#board;
  }

  get legalMoves(): () => string[] {
    return () => legalMovesOf(this.#viewpoint.rules, this.#progress);
  }

  get play(): (move: string) => State {
    return (move) => {
      if (typeof move !== 'string') {
        throw new TypeError(`play() takes a move as a string, and got ${typeof move}`);
      }
      const next = advance(this.#viewpoint.rules, this.#progress, move);
      if (typeof next === 'string') throw new Error(`Illegal move ${explainRefusal(move, next)}`);
      return new StrategyState(this.#viewpoint, next);
    };
  }

  get outcome(): () => Outcome | null {
    return () => outcomeOf(this.#viewpoint.rules, this.#progress);
  }

  get timeLeftMs(): () => number {
    return this.#viewpoint.timeLeftMs;
  }

  /** Without this, `console.log(state)` and `JSON.stringify(state)` would show nothing: they skip getters. */
  toJSON(): object {
    const { idInParty, toMove, numTurn, turnsLeft, history } = this;
    return { idInParty, toMove, numTurn, turnsLeft, history };
  }
}
