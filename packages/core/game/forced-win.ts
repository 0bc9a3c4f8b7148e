import type { Rules, Seat } from './game.ts';
import { advance, legalMovesOf, outcomeOf, type Progress } from './progress.ts';

/**
 * Whether either seat can force a win, as far as a search of `budget` positions can see. It counts
 * positions and not time, so that every machine gives the same answer.
 */
export function isDecided(
  rules: Rules,
  root: Progress,
  budget: number,
): { decided: boolean; visited: number } {
  let visited = 0;
  let sawHorizon = true;

  function wins(seat: Seat, progress: Progress, depth: number): boolean {
    const outcome = outcomeOf(rules, progress);
    if (outcome !== null) return outcome.winner === seat;
    sawHorizon ||= depth === 0;
    if (depth === 0) return false;
    const winsAfter = (move: string): boolean => {
      if (visited === budget) return false;
      visited++;
      return wins(seat, advance(rules, progress, move) as Progress, depth - 1);
    };
    const moves = legalMovesOf(rules, progress);
    return rules.toMove(progress.position) === seat ? moves.some(winsAfter) : moves.every(winsAfter);
  }

  for (let depth = 1; sawHorizon && visited < budget; depth++) {
    sawHorizon = false;
    if (wins(0, root, depth) || wins(1, root, depth)) return { decided: true, visited };
  }
  return { decided: false, visited };
}
