// Architect: looks four turns ahead, at the few moves that matter, and is thrifty with walls.
import type { State } from 'joute/walle';

const DEPTH = 4;
const WALL_WORTH = 0.9;
const WIN = 1000;

export function decidePlay(state: State): string {
  const moves = candidates(state);
  let best = moves[0];
  let bestScore = -Infinity;
  for (const move of moves) {
    const noise = Math.random() / 100;
    const score = noise - search(state.play(move), DEPTH - 1, -Infinity, noise - bestScore);
    if (score > bestScore + 1e-9) [best, bestScore] = [move, score];
    if (state.timeLeftMs() < 50) break;
  }
  return best;
}

/** Alpha-beta. Scores are for the seat to move. */
function search(state: State, depth: number, floor: number, ceiling: number): number {
  const outcome = state.outcome();
  if (outcome !== null) return outcome.winner === null ? 0 : -WIN - depth;
  if (depth === 0 || state.timeLeftMs() < 50)
    return worth(state, state.toMove) - worth(state, 1 - state.toMove);

  let best = floor;
  for (const move of candidates(state)) {
    best = Math.max(best, -search(state.play(move), depth - 1, -ceiling, -best));
    if (best >= ceiling) break;
  }
  return best;
}

function worth({ board }: State, player: number): number {
  const distance = board.currentPosition(player) === null ? board.rows : board.shortestPath(player).length;
  return WALL_WORTH * board.wallsLeft(player) - distance;
}

/** The pawn's moves, nearest the goal first, then the walls across the other pawn's path. */
function candidates(state: State): string[] {
  const { board, toMove } = state;
  const rival = board.currentPosition(1 - toMove);
  if (board.currentPosition(toMove) === null || rival === null) return state.legalMoves();

  const distanceAfter = (move: string): number => state.play(move).board.shortestPath(toMove).length;
  const moves = board.possiblePawnMoves(toMove).map(([l, c]) => `d,${l},${c}`);
  moves.sort((a, b) => distanceAfter(a) - distanceAfter(b));

  let [l, c] = rival;
  for (const [nextL, nextC] of board.shortestPath(1 - toMove)) {
    const side = nextL > l ? 'S' : nextL < l ? 'N' : nextC > c ? 'E' : 'W';
    if (board.canPutWall(l, c, side)) moves.push(`b,${l},${c},${side}`);
    [l, c] = [nextL, nextC];
  }
  return moves;
}
