// Heads for the nearest food, and avoids only what is right in front of it.
import type { Cell, State } from 'joute/snakes';

const STEPS: Record<string, Cell> = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };

export function decidePlay({ board, idInParty, seats }: State): string {
  const [x, y] = board.snake(idInParty)?.body[0] ?? [0, 0];
  const bodies = Array.from({ length: seats }, (_, player) => board.snake(player)?.body ?? []).flat();
  const costs = Object.entries(STEPS).map(([move, [right, up]]) => {
    const [a, b] = [x + right, y + up];
    const isFatal =
      Math.min(a, b) < 0 ||
      Math.max(a, b) >= board.size ||
      bodies.some((cell) => cell[0] === a && cell[1] === b);
    const distance = Math.min(
      99,
      ...board.food().map((cell) => Math.abs(cell[0] - a) + Math.abs(cell[1] - b)),
    );
    return { move, cost: (isFatal ? 1000 : distance) + Math.random() };
  });
  return costs.sort((a, b) => a.cost - b.cost)[0].move;
}
