/** Seat 0 moves first, unless a contest starts from a position that says otherwise. */
export type Seat = 0 | 1;

export interface Outcome {
  /** `null` for a draw. */
  readonly winner: Seat | null;
  /** The game's own ending, such as `goal`, or `turn-limit`. */
  readonly reason: string;
}

/** What `decidePlay` receives, in every game. It never changes: `play` returns a new one. */
export interface State<Board = unknown> {
  /** Your own seat. It stays the same in the states that `play` makes. */
  readonly idInParty: Seat;
  /** The seat to move. */
  readonly toMove: Seat;
  /** How many turns the seat to move has already had. */
  readonly numTurn: number;
  /** Turns until the match is called a draw, both seats together. */
  readonly turnsLeft: number;
  /** The moves so far, oldest first. */
  readonly history: readonly string[];
  /** The game's own view of the position. */
  readonly board: Board;
  /** A new array of the legal moves, in a stable order. Empty exactly when the match is over. */
  legalMoves(): string[];
  /** The state after `move`. Throws if the move is illegal, saying why. */
  play(move: string): State<Board>;
  /** How the match ended, or `null` while it goes on. */
  outcome(): Outcome | null;
  /** What remains of this decision's budget, in milliseconds of CPU time. */
  timeLeftMs(): number;
}
