import type { Outcome, Seat } from 'joute/strategy';

export type { Outcome, Seat };

/** Why a move is illegal, in words that a beginner understands. */
export type Refusal = string;

/**
 * A game's rules under one choice of settings: pure functions over an immutable position.
 * A position is plain JSON data, because the referee sends it into the sandbox.
 * The turn cap is the referee's business, not the game's.
 */
export interface Rules<Position extends object = object, Board = unknown> {
  readonly start: Position;
  toMove(position: Position): Seat;
  /** A new, non-empty array in a stable order. Asked only while `outcome` is `null`. */
  legalMoves(position: Position): string[];
  /** Takes any string at all. Asked only while `outcome` is `null`. */
  play(position: Position, move: string): Position | Refusal;
  outcome(position: Position): Outcome | null;
  /** What a strategy gets as `state.board`. It must give no way to change the position. */
  board(position: Position): Board;
}

/** One rule that an organizer may change. */
export type Setting = { readonly label: string } & (
  | { readonly type: 'integer'; readonly default: number; readonly min: number; readonly max: number }
  | { readonly type: 'boolean'; readonly default: boolean }
  | { readonly type: 'text'; readonly default: string }
);

export type RuleSettings = Readonly<Record<string, number | boolean | string>>;

/** The default export of a game folder's game.ts. */
export interface Game<
  Position extends object = object,
  Board = unknown,
  Settings extends object = RuleSettings,
> {
  /** Strategies import their types from `joute/<id>`. */
  readonly id: string;
  readonly name: string;
  /** Raise it whenever the same moves could get another verdict. */
  readonly version: number;
  /** The default turn cap, both seats together. */
  readonly maxTurns: number;
  readonly settings: { readonly [Name in keyof Settings]: Setting };
  /** The game's house strategies, weakest first: each name with its file, from the game's folder. */
  readonly house: Readonly<Record<string, string>>;
  /** The house strategy that the upload check plays against. Teams may read its source. */
  readonly checkOpponent: string;
  /** Throws, with the reason, if the settings make no playable game. */
  rules(settings: Settings): Rules<Position, Board>;
}
