// What the coach needs in order to search this game. No match depends on it.
import type { Seat } from 'joute/game';
import { distance, shortestPath } from './paths.ts';
import { goalRow, type Position, rowOf, type Settings, UNPLACED } from './position.ts';
import { pawnTargets } from './steps.ts';

/** A lead of this many steps usually wins. */
const WINNING_LEAD = 5;
const STEPS_PER_WALL = 1.5;

export function advantage(settings: Settings, { pawns, stock, walls, toMove }: Position, seat: Seat): number {
  if (pawns[0] === UNPLACED || pawns[1] === UNPLACED) return 0;
  const rival = 1 - seat;
  const lead =
    distance(settings, walls, pawns[rival], rival) -
    distance(settings, walls, pawns[seat], seat) +
    (toMove === seat ? 0.5 : -0.5);
  // Nothing can hold back a leader whose rival has no wall left.
  if (stock[lead > 0 ? rival : seat] === 0) return 3 * Math.sign(lead) + lead / WINNING_LEAD;
  return (lead + STEPS_PER_WALL * (stock[seat] - stock[rival])) / WINNING_LEAD;
}

/** The pawn's moves, and the walls across the rival's shortest path. The names are by cell. */
export function promisingMoves(
  settings: Settings,
  position: Position,
  names: Record<'pawnMoves' | 'southWalls' | 'eastWalls', readonly string[]>,
): string[] {
  const { pawns, stock, walls, toMove: seat } = position;
  if (pawns[0] === UNPLACED || pawns[1] === UNPLACED) return [];
  const targets = pawnTargets(settings, position, seat);
  const arrival = targets.find((cell) => rowOf(settings, cell) === goalRow(settings, seat));
  if (arrival !== undefined) return [names.pawnMoves[arrival]];
  const steps = targets.map((cell) => names.pawnMoves[cell]);
  if (seat === 0) steps.reverse();
  if (stock[seat] === 0) return steps;

  const path = shortestPath(settings, walls, pawns[1 - seat], 1 - seat);
  // A rival that is about to arrive must be stopped.
  const moves = path.length === 1 ? [] : steps;
  let from = pawns[1 - seat];
  for (const to of path) {
    const cell = Math.min(from, to);
    const isSideways = rowOf(settings, from) === rowOf(settings, to);
    const across = isSideways ? names.eastWalls : names.southWalls;
    moves.push(across[cell]);
    // A long wall that begins one cell earlier closes the same gap.
    const earlier = cell - (isSideways ? settings.cols : 1);
    if (settings.wallLength === 2 && earlier >= 0) moves.push(across[earlier]);
    from = to;
  }
  return moves;
}
