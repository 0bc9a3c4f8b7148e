import type { Outcome, Seat } from 'joute/strategy';

export type { Outcome, Seat };

/** Why a move is illegal, in words that a beginner understands. */
export type Refusal = string;

/** Gives a number from 0 up to 1, as `Math.random` does. It is a game's only source of chance. */
export type Random = () => number;

export interface Ending {
  readonly reason: string;
  /** `null` for a draw. A game with `scores` or `ranks` may leave it out. */
  readonly winner?: Seat | null;
}

/** What a game hides from each seat. A strategy's process is given its seat's view, and never the position. */
export interface Secrets<Position extends object = object> {
  /** The position with all that this seat may not know blanked out. `board`, `legalMoves` and the picture get views too. */
  view(position: Position, seat: Seat): Position;
  /** Makes up a whole position that has this view. Strategies look ahead on it. */
  sample(view: Position, seat: Seat, random: Random): Position;
  /** Whether `seat` is told of this move, which another seat plays in this position. */
  isTold(move: string, position: Position, seat: Seat): boolean;
}

/**
 * A game's rules under one choice of settings: pure functions over an immutable position.
 * A position is plain JSON data, because the referee sends it into the sandbox.
 * The referee applies the turn cap, so the rules do not need to count turns.
 */
export interface Rules<Position extends object = object, Board = unknown> {
  /** It is a function if the first position depends on chance. */
  readonly start: Position | ((random: Random) => Position);
  /** A list, in seat order, means that those seats move together. None of them learns another's move until all have chosen. */
  toMove(position: Position): Seat | readonly Seat[];
  /** Returns a new, non-empty array, always in the same order. It is called only while `outcome` is `null`. */
  legalMoves(position: Position, seat: Seat): string[];
  /** Plays the move of the one seat that is to move. It must cope with any string, since a strategy wrote it. */
  play?(position: Position, move: string, random: Random): Position | Refusal;
  /** Plays a turn in which seats move together. `moves` is by seat: a listed move, or `null` for a seat that does not move. */
  playAll?(position: Position, moves: readonly (string | null)[], random: Random): Position;
  outcome(position: Position): Ending | null;
  /** Each seat's score if the match ended now. Unless the ending names a winner, higher scores take the better places. */
  scores?(position: Position): number[];
  /** Each seat's place if the match ended now, where lower is better. It is for places that no winner or score gives. */
  ranks?(position: Position): number[];
  /**
   * The position once a seat is out by a fault. That seat never moves again, and is placed last whatever it scores.
   * A game for more than two needs this. Without it, a fault ends the match at once.
   */
  forfeit?(position: Position, seat: Seat): Position;
  readonly secrets?: Secrets<Position>;
  /** Names a draw that ends the match although moves remain, such as a repetition. `joute perft` ignores it. */
  drawn?(position: Position): string | null;
  /** What a strategy gets as `state.board`. It must give no way to change the position. */
  board(position: Position, seat: Seat): Board;
  /**
   * Plain data that is the same for two positions whose boards show the same. Python compares boards by it, or else by
   * their positions. So give it if a position also holds what its board does not show, such as the earlier positions.
   */
  boardKey?(position: Position): unknown;
  /**
   * Whether a random opening has left neither seat ahead. Without it, only the openings in which a
   * short search finds a forced win are left out. Changing it needs a new `version`.
   */
  isLevel?(position: Position): boolean;
  /**
   * How far a seat is ahead in an unfinished position of a plain game, for the coach: 0 is level, 1 is a lead that usually
   * wins, and the other seat's is the opposite. Without it, the coach sees only wins and losses. No match depends on it.
   */
  advantage?(position: Position, seat: Seat): number;
  /**
   * A new array of the few moves that the coach should look at first, in a plain game that has very many. It skips any that
   * `play` refuses, and takes an empty array for all the legal moves. Its proofs never rely on this.
   */
  promisingMoves?(position: Position): string[];
  /** The position after a skipped turn, for `--on-illegal pass`. Leave it out if turns cannot be skipped. */
  pass?(position: Position): Position;
}

/** One rule that an organizer may change. */
export type Setting = { readonly label: string } & (
  | { readonly type: 'integer'; readonly default: number; readonly min: number; readonly max: number }
  | { readonly type: 'boolean'; readonly default: boolean }
  | { readonly type: 'text'; readonly default: string }
);

export type RuleSettings = Readonly<Record<string, number | boolean | string>>;

export interface HouseStrategy {
  /** The path of its source, relative to the game's folder. */
  readonly file: string;
  /** How much of this strategy the teams' kit contains. */
  readonly kit: 'source' | 'minified' | 'nothing';
  /** `false` keeps it off the practice ladder. */
  readonly ladder?: boolean;
  /** In practice matches it is shown only this much time for a decision, so that they stay cheap. */
  readonly practiceMs?: number;
}

/** The default export of a game folder's game.ts. */
export interface Game<
  Position extends object = object,
  Board = unknown,
  Settings extends object = RuleSettings,
> {
  /** Strategies import their types from `joute/<id>`. */
  readonly id: string;
  readonly name: string;
  /** Raise this number whenever a change to the rules could give the same moves a different result. */
  readonly version: number;
  /** The most turns that a match may have by default, counting all seats. Seats that move together take one turn. */
  readonly maxTurns: number;
  /** How many seats a match may have, from 1 to 8. It has two if this is left out. */
  readonly seats?: { readonly min: number; readonly max: number; readonly default: number };
  /** Whether the rules call `random`. */
  readonly hasChance?: boolean;
  /** A game with `scores` must say what ranks the teams of a tournament: their mean score, or their wins and places. */
  readonly rankBy?: 'score' | 'wins';
  readonly settings: { readonly [Name in keyof Settings]: Setting };
  /** The text setting that holds the starting position, if there is one. `--position` sets it. */
  readonly positionSetting?: string;
  /** How many random turns make an opening: enough to vary the matches, too few to decide them. A game of chance has none. */
  readonly openingTurns: number;
  /** The game's own house strategies by name, weakest first. Joute adds those that play any game, such as `random`. */
  readonly house: Readonly<Record<string, HouseStrategy>>;
  /** The house strategy that the upload check plays against. Teams may read its source. */
  readonly checkOpponent: string;
  /** A house strategy that uses every kind of move: `random` by default. A fault against it only warns. */
  readonly sparringOpponent?: string;
  /** Throws, with the reason, if the settings make no playable game. */
  rules(settings: Settings, seats: number): Rules<Position, Board>;
}

/** A rectangle of a picture. A cell of the board is usually 1 by 1. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/**
 * What a shape stands for. The site chooses a colour for each, to suit a light or a dark page.
 * Seats go from 0 to 7. Levels go from 1, which is pale, to 12, and take `black` text.
 */
export type Paint =
  | 'cell'
  | 'dark-cell'
  | 'wall'
  | 'ink'
  | 'white'
  | 'black'
  | 'prize'
  | 'goal-0'
  | 'goal-1'
  | `seat-${Seat}`
  | `level-${number}`;

export interface Shape extends Area {
  /** A box or a disc fills its area. Text is as tall as its area, and centred in it. */
  readonly kind: 'box' | 'disc' | 'text';
  readonly paint: Paint;
  readonly text?: string;

  /** A shape that keeps its id from one position to the next slides to its new place. */
  readonly id?: string;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** They are drawn in this order, so later shapes cover earlier ones. */
  readonly shapes: readonly Shape[];
}

export interface PlayedMatch<Settings> extends Outcome {
  readonly players: readonly string[];
  readonly moves: readonly string[];
  readonly settings: { readonly rules: Settings };
}

/** A sign of weak play that is particular to a game. Good play must leave it in fewer than a quarter of its losses. */
export interface Measure<Position extends object = object, Settings extends object = RuleSettings> {
  /** The figure that is wrong in a match's last position, as this seat sees it. `null` if nothing is. */
  read(position: Position, settings: Settings, seat: Seat): number | null;
  /** Ends the sentence "In 9 of 10 losses, ", given a typical figure, and adds one that says what to try. */
  advise(figure: number): string;
}

/** The default export of a game folder's picture.ts. It draws what it is handed, and decides nothing. */
export interface Artist<Position extends object = object, Settings extends object = RuleSettings> {
  /** Draws the position as text, for a terminal. */
  text(position: Position, settings: Settings): string;
  picture(position: Position, settings: Settings): Picture;
  /** The areas that a person would touch to play this seat's move, in order. Empty if the move names no place. */
  locate(move: string, position: Position, settings: Settings, seat: Seat): Area[];
  /** The seat whose side is at the bottom. The board is turned round for a person in the other seat. */
  readonly nearSeat?: Seat;
  /** Moves that have a button each under the board, in this order. A button keeps its place while its move is not legal. */
  readonly buttons?: readonly string[];
  /** Tells apart moves that `locate` puts in the same place, such as promotions to different pieces. */
  nameMove?(move: string): string | undefined;
  /** A figure for each seat that tells how the match is going, for a chart. `null` where there is none yet. */
  readonly gauge?: {
    readonly label: string;
    read(position: Position, settings: Settings, seat: Seat): number | null;
  };
  /** What a report looks for at the end of lost matches, by a name that stays the same. */
  readonly measures?: Readonly<Record<string, Measure<Position, Settings>>>;
  /** The match in the game's customary file format, if it has one. */
  readonly transcript?: { readonly extension: string; write(match: PlayedMatch<Settings>): string };
}
