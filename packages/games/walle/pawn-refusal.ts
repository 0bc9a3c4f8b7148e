import type { Refusal } from 'joute/game';
import { type Position, type Settings, toCell } from './position.ts';
import { pawnTargets } from './steps.ts';

/** Why the pawn to move cannot go to `target`, and where it can go. */
export function explainPawnMove(settings: Settings, position: Position, target: number): Refusal {
  const options = pawnTargets(settings, position, position.toMove).map((cell) => toCell(settings, cell));
  return `${cause(settings, position, target)}. Your pawn can go to ${options.join(' or ')}`;
}

function cause(settings: Settings, { pawns, toMove }: Position, target: number): string {
  const own = pawns[toMove];
  const other = pawns[1 - toMove];
  const distance = (a: number, b: number): number => {
    const [from, to] = [toCell(settings, a), toCell(settings, b)];
    return Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]);
  };
  const here = toCell(settings, own).join(',');

  if (target === own) return 'your pawn is already there, and it may not stay still';
  if (target === other) return 'the other pawn stands on that cell';
  if (distance(own, target) === 1) return `a wall stands between your pawn at ${here} and that cell`;
  if (distance(own, other) === 1 && distance(other, target) === 1) {
    return 'a jump crosses no wall, and goes sideways only when a wall or the rim is behind the other pawn';
  }
  return `that cell is not next to the pawn at ${here}`;
}
