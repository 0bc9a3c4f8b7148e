/** A player's number, from 0. Seat 0 usually moves first. */
export type Seat = number;

export interface Outcome<Player extends Seat = Seat> {
  /** The seat that is first alone, or `null` for a draw. */
  readonly winner: Player | null;
  /** The game's own ending, such as `goal`, or `turn-limit`. */
  readonly reason: string;
  /** Each seat's place, from 1. A plain game for two players has only a `winner`. */
  readonly ranks?: readonly number[];
  /** Each seat's score, in a game that has scores. */
  readonly scores?: readonly number[];
}

/** What `decidePlay` receives, in every game. It never changes: `play` returns a new one. */
export interface State<Board = unknown, Player extends Seat = Seat> {
  /** Your own seat. It stays the same in the states that `play` makes. */
  readonly idInParty: Player;
  /** How many seats play, from 1 to 8. */
  readonly seats: number;
  /** The seat to move. Where seats move together, yours comes first. */
  readonly toMove: Player;
  /** How many turns the seat to move has already had. */
  readonly numTurn: number;
  /** Turns until the match is stopped, all seats together. */
  readonly turnsLeft: number;
  /** The moves so far that you may know, oldest first. */
  readonly history: readonly string[];
  /** The game's own view of the position. */
  readonly board: Board;
  /** A new array of the legal moves, in a stable order. Empty exactly when the match is over. */
  legalMoves(): string[];
  /**
   * The state after `move`. Throws if the move is illegal, saying why.
   * Chance, and whatever is hidden from you, are guessed with your own Math.random.
   */
  play(move: string): State<Board, Player>;
  /** Plays a turn in which seats move together. Give a move for each seat, and `null` for one that is out. */
  playAll(moves: readonly (string | null)[]): State<Board, Player>;
  /** A whole state, made up, that agrees with all that you know. */
  sample(): State<Board, Player>;
  /** How the match ended, or `null` while it goes on. */
  outcome(): Outcome<Player> | null;
  /** What remains of this decision's budget, in milliseconds of CPU time. */
  timeLeftMs(): number;
}
