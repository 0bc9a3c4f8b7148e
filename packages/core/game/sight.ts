import type { Rules, Seat } from './game.ts';
import type { Progress, Timeline } from './progress.ts';

/** All that one seat may know of a match. A player is given this, and never the match's `Progress`. */
export interface Sight extends Timeline {
  /** In a game with secrets, it is the seat's view. */
  readonly position: object;
  /** The seats that have made a fault. */
  readonly out: readonly Seat[];
}

const NOBODY: readonly Seat[] = [];

/** It has neither the match's chance nor the moves that other seats have just chosen. */
export function sightOf({ secrets }: Rules, progress: Progress, seat: Seat): Sight {
  const { position, extras } = progress;
  const { turnsLeft, turns, trail } = extras?.known?.[seat] ?? progress;
  return {
    position: secrets === undefined ? position : secrets.view(position, seat),
    turnsLeft,
    turns,
    trail,
    out: extras?.out ?? NOBODY,
  };
}
