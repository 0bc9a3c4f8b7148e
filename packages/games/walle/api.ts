import type { Outcome as AnyOutcome, State as AnyState } from 'joute/strategy';

export type Seat = 0 | 1;
export type Outcome = AnyOutcome<Seat>;

/** A row `l` and a column `c`. North is toward row 0 and west toward column 0. */
export type Cell = [l: number, c: number];

/** A side of a cell. */
export type Orientation = 'N' | 'S' | 'W' | 'E';

export interface Board {
  /** 11 in the standard game. Player 0 aims for the last row, player 1 for row 0. */
  readonly rows: number;
  /** 9 in the standard game. */
  readonly cols: number;
  /** How many cells long a wall is: 1 in the standard game. */
  readonly wallLength: number;
  /** Each cell's walls as a sum, by row and column: east 1, north 2, west 4, south 8. The rim adds nothing. */
  getBoardState(): number[][];
  /** Where a pawn stands, or `null` before it is placed. */
  currentPosition(player: number): Cell | null;
  /** How many walls a player may still build. */
  wallsLeft(player: number): number;
  /** Whether a wall stands on that side of the cell. The rim is no wall. */
  isNorthWall(l: number, c: number): boolean;
  isSouthWall(l: number, c: number): boolean;
  isWestWall(l: number, c: number): boolean;
  isEastWall(l: number, c: number): boolean;
  /** Whether that player's pawn could go to the cell in one move. False off the board. */
  canMovePawn(player: number, l: number, c: number): boolean;
  /** Whether the seat to move may build this wall. False off the board. */
  canPutWall(l: number, c: number, ori: Orientation): boolean;
  /** The cells that the pawn could go to in one move, jumps included. Empty before it is placed. */
  possiblePawnMoves(player: number): Cell[];
  /**
   * A shortest way to the goal row: the cells after the pawn's own. Empty before it is placed.
   * It ignores the other pawn, so its first cell may be taken: check with `canMovePawn`.
   */
  shortestPath(player: number): Cell[];
}

/** A move is `i,l,c` (place the pawn), `d,l,c` (move it) or `b,l,c,N` (build a wall). */
export type State = AnyState<Board, Seat>;
