import type { State } from 'joute/walle';

export interface Options {
  /** Whose state it is. By default, the seat to move. */
  seat?: number;
  /** The game's settings, where they are not the standard ones. */
  rules?: Record<string, unknown>;
  seats?: number;
  maxTurns?: number;
  /** What `timeLeftMs()` counts down from, once it is first called: 500 by default. */
  moveMs?: number;
  /** In a game with chance, the same seed gives the same luck, as with `joute play --seed`. */
  seed?: number;
}

/** The state that `decidePlay` would get after these moves. Throws if one is illegal, saying why. */
export function stateAfter(moves?: string | readonly string[], options?: Options): State;

/** The state at the start of a saved match's turn, numbered as in its replay. By default, the last turn. */
export function stateAt(record: object, turn?: number, options?: Pick<Options, 'seat' | 'moveMs'>): State;
