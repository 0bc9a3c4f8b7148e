import type { Rules, Seat } from '#core/game/game.ts';
import { advance, outcomeOf, type PlainRules, type Progress } from '#core/game/progress.ts';
import type { Budget } from './budget.ts';

/** The score of a won match, less one for each turn until then. */
const WIN = 1e9;
export const CERTAIN = WIN / 2;

const LONGEST_LINE = 60;
/** A change of this much in the advantage is followed past the horizon, for this many turns at most. */
const SWING = 0.3;
const LONGEST_EXCHANGE = 2;

/** Searches the positions of a plain game. */
export class Tree {
  /** Set when a search stops short of the match's end, or leaves a move out. */
  isPartial = false;
  /** The most moves of the winner's in any win that `wins` has met. */
  longestWin = 0;
  readonly #rules: PlainRules;
  readonly #budget: Budget;
  /** The two moves that last settled a position, by its turns left. They often settle its neighbours too. */
  readonly #killers = new Map<number, string[]>();

  constructor(rules: Rules, budget: Budget) {
    this.#rules = rules as PlainRules;
    this.#budget = budget;
  }

  /** Gives `null` for a move that the rules refuse. */
  play(progress: Progress, move: string): Progress | null {
    this.#budget.visit();
    const next = advance(this.#rules, progress, move);
    return typeof next === 'string' ? null : next;
  }

  legalMoves({ position }: Progress): string[] {
    return this.#rules.legalMoves(position);
  }

  /** The game's promising moves, or else all that are legal. */
  likelyMoves(progress: Progress): string[] {
    const promising = this.#rules.promisingMoves?.(progress.position) ?? [];
    this.isPartial ||= promising.length > 0;
    return promising.length > 0 ? promising : this.legalMoves(progress);
  }

  /**
   * Alpha-beta over the likely moves. The score is for `seat`, and is exact only between `floor` and `ceiling`.
   * `before` is the advantage that it had one turn earlier.
   */
  score(
    progress: Progress,
    seat: Seat,
    depth: number,
    floor: number,
    ceiling: number,
    ply = 1,
    before?: number,
  ): number {
    const outcome = outcomeOf(this.#rules, progress);
    if (outcome !== null)
      return outcome.winner === null ? 0 : outcome.winner === seat ? WIN - ply : ply - WIN;
    const isOwn = this.#rules.toMove(progress.position) === seat;
    const guess = depth <= 1 ? this.#guess(progress, seat) : undefined;
    let [low, high] = [floor, ceiling];
    let best = isOwn ? -Infinity : Infinity;
    if (guess !== undefined && depth <= 0) {
      this.isPartial = true;
      // After a move that gains much, such as a capture, the other seat may answer it or leave things as they are.
      const loss = ((before ?? guess) - guess) * (isOwn ? 1 : -1);
      if (loss < SWING || depth <= -LONGEST_EXCHANGE || (isOwn ? guess >= high : guess <= low)) return guess;
      best = guess;
      if (isOwn) low = Math.max(low, guess);
      else high = Math.min(high, guess);
    }
    const moves = this.#killersFirst(progress, this.likelyMoves(progress));
    // A forced move costs little, and a line of them often ends in something that matters.
    const deeper = moves.length === 1 && depth > 0 && ply < LONGEST_LINE ? depth : depth - 1;
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index];
      const next = this.play(progress, move);
      if (next === null && index === moves.length - 1 && !Number.isFinite(best))
        moves.push(...this.legalMoves(progress));
      if (next === null) continue;
      const score = this.score(next, seat, deeper, low, high, ply + 1, guess);
      if (isOwn ? score <= best : score >= best) continue;
      best = score;
      if (score > low && isOwn) low = score;
      else if (score < high && !isOwn) high = score;
      else continue;
      this.#remember(progress, move);
      if (low >= high) break;
    }
    return best;
  }

  /**
   * Whether `seat` can force a win within `depth` turns. Every reply is tried, so `true` is a proof. `false` is one
   * only if `isThorough`, since otherwise the winner tries only its likely moves.
   */
  wins(progress: Progress, seat: Seat, depth: number, isThorough: boolean, moves = 0): boolean {
    const outcome = outcomeOf(this.#rules, progress);
    if (outcome?.winner === seat) this.longestWin = Math.max(this.longestWin, moves);
    if (outcome !== null) return outcome.winner === seat;
    if (depth <= 0) {
      this.isPartial = true;
      return false;
    }
    const isOwn = this.#rules.toMove(progress.position) === seat;
    const settles = (move: string): boolean => {
      const next = this.play(progress, move);
      if (next === null || this.wins(next, seat, depth - 1, isThorough, moves + Number(isOwn)) !== isOwn)
        return false;
      this.#remember(progress, move);
      return true;
    };
    if (isOwn && !isThorough) return this.#killersFirst(progress, this.likelyMoves(progress)).some(settles);
    const promising = this.#rules.promisingMoves?.(progress.position) ?? [];
    if (this.#killersFirst(progress, promising).some(settles)) return isOwn;
    const others = this.legalMoves(progress).filter((move) => !promising.includes(move));
    return this.#killersFirst(progress, others).some(settles) === isOwn;
  }

  #guess({ position }: Progress, seat: Seat): number {
    const advantage = this.#rules.advantage?.(position, seat) ?? 0;
    if (!Number.isFinite(advantage))
      throw new Error(`advantage() must give a finite number, and gave ${advantage}`);
    return Math.max(-CERTAIN / 2, Math.min(CERTAIN / 2, advantage));
  }

  #killersFirst({ turnsLeft }: Progress, moves: string[]): string[] {
    for (const killer of this.#killers.get(turnsLeft) ?? []) {
      let index = moves.indexOf(killer);
      if (index <= 0) continue;
      for (; index > 0; index--) moves[index] = moves[index - 1];
      moves[0] = killer;
    }
    return moves;
  }

  #remember({ turnsLeft }: Progress, move: string): void {
    const newest = this.#killers.get(turnsLeft)?.[1] ?? move;
    if (newest !== move || !this.#killers.has(turnsLeft)) this.#killers.set(turnsLeft, [newest, move]);
  }
}
