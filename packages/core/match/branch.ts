// A branch is a new match that starts from a position of an earlier one.

import type { Seat } from '../game/game.ts';
import { isMidTurn, seatsOut } from '../game/progress.ts';
import type { SeatFault } from './record.ts';
import type { Play, Replay } from './replay.ts';
import type { MatchPlan } from './scoresheet.ts';

/** The turns in which every seat has played. A match that was given up may stop in the middle of one. */
export function wholeTurns({ turns, last }: Replay): Replay['turns'] {
  return isMidTurn(last) ? turns.slice(0, -1) : turns;
}

/** The plays that lead to the position after that many turns. */
export function playsBefore(replay: Replay, turn: number): Play[] {
  return wholeTurns(replay).slice(0, turn).flat();
}

/** These plays as an opening. A fault keeps no detail, which may be private to the team that made it. */
export function openingOf(plays: readonly Play[]): Pick<MatchPlan, 'opening' | 'openingFaults'> {
  return {
    opening: plays.flatMap(({ move }) => move ?? []),
    openingFaults: plays.flatMap(({ seat, fault }, index): SeatFault[] =>
      fault ? [{ seat, decision: index - plays.length, reason: fault.reason, detail: '' }] : [],
    ),
  };
}

/** Whether a seat has nothing left to play after that many turns: it made a fault, or the others move together without it. */
export function isOut({ rules, steps, turns }: Replay, turn: number, seat: Seat): boolean {
  if (seatsOut(steps[turn]).includes(seat)) return true;
  const movers = rules.toMove(steps[turn].position);
  if (typeof movers === 'number' || movers.includes(seat)) return false;
  return !turns.slice(turn).some((plays) => plays.some((play) => play.seat === seat));
}
