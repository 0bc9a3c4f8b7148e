import type { State as AnyState } from 'joute/strategy';

export interface Board {
  /** What that player chose in the round before, or `null` in the first round. */
  lastMove(player: number): string | null;
  score(player: number): number;
}

/** A move is `cooperate` or `defect`. */
export type State = AnyState<Board>;
