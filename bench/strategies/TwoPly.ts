// TwoPly is a yardstick: the plain alpha-beta that a team might write first, on the public API alone.
import type { State } from 'joute/walle';

const WIN = 1000;

export function decidePlay(state: State): string {
  // Every `play` leaves garbage, and collecting it is on our clock.
  const reserveMs = Math.min(50, 10 + state.timeLeftMs() / 5);
  const outOfTime = (): boolean => state.timeLeftMs() < reserveMs;

  // The first of the best moves is kept. Steps come first, since ties spent on walls make it much weaker.
  const moves = shuffled(state.legalMoves()).sort((a, b) => Number(a[0] === 'b') - Number(b[0] === 'b'));
  let best = moves[0];
  let alpha = -Infinity;
  for (const move of moves) {
    const score = afterBestReply(state.play(move), alpha, outOfTime);
    if (score === null) break;
    if (score > alpha) {
      alpha = score;
      best = move;
    }
  }
  return best;
}

/** The score that the opponent can hold us to, exact only above `alpha`. Null if time ran out. */
function afterBestReply(state: State, alpha: number, outOfTime: () => boolean): number | null {
  if (state.outcome() !== null) return evaluate(state);
  let worst = Infinity;
  for (const reply of state.legalMoves()) {
    if (outOfTime()) return null;
    worst = Math.min(worst, evaluate(state.play(reply)));
    if (worst <= alpha) break;
  }
  return worst;
}

/** How much shorter our path is than the opponent's. */
function evaluate(state: State): number {
  const { board, idInParty: me } = state;
  const outcome = state.outcome();
  if (outcome === null) return board.shortestPath(1 - me).length - board.shortestPath(me).length;
  if (outcome.winner === null) return 0;
  return outcome.winner === me ? WIN : -WIN;
}

function shuffled(moves: string[]): string[] {
  return moves
    .map((move) => ({ move, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ move }) => move);
}
