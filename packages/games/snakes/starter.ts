// Your strategy. The judge calls decidePlay once a turn: return 'up', 'down', 'left' or 'right'.
// All the snakes move at the same time, so you cannot know what the others have chosen.
import type { Cell, State } from 'joute/snakes';

const STEPS: Record<string, Cell> = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };

export function decidePlay(state: State): string {
  const { board } = state;
  const [x, y] = board.snake(state.idInParty)?.body[0] ?? [0, 0];
  const bodies: Cell[] = [];
  for (let player = 0; player < state.seats; player++) bodies.push(...(board.snake(player)?.body ?? []));

  // Keep the moves that stay on the board, and hit no snake.
  const safe = state.legalMoves().filter((move) => {
    const [a, b] = [x + STEPS[move][0], y + STEPS[move][1]];
    const isInside = a >= 0 && b >= 0 && a < board.size && b < board.size;
    return isInside && !bodies.some((cell) => cell[0] === a && cell[1] === b);
  });

  // This snake never looks for food, so it may starve. Try board.food().
  return safe[Math.floor(Math.random() * safe.length)] ?? 'up';
}
