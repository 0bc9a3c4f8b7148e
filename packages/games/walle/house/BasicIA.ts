// BasicIA follows a shortest path, and builds a wall when it is losing the race.
import type { State } from 'joute/walle';

export function decidePlay(state: State): string {
  const { board, idInParty: me } = state;
  const moves = state.legalMoves();
  if (board.currentPosition(me) === null) return moves[moves.length >> 1];

  const distance = (after: State, player: number): number => after.board.shortestPath(player).length;
  const lead = (after: State): number => distance(after, 1 - me) - distance(after, me);

  const stride = best(
    moves.filter((move) => move.startsWith('d')),
    (move) => -distance(state.play(move), me),
  );
  // The other pawn moves next, so a level race after our step is a lost one.
  if (lead(state.play(stride)) > 0) return stride;

  const walls = moves.filter((move) => move.startsWith('b'));
  if (walls.length === 0) return stride;
  const wall = best(walls, (move) => lead(state.play(move)));
  return lead(state.play(wall)) > lead(state) ? wall : stride;
}

/** The move with the highest score; chance settles ties. */
function best(moves: string[], score: (move: string) => number): string {
  const scores = moves.map(score);
  const top = Math.max(...scores);
  const tied = moves.filter((_, index) => scores[index] === top);
  return tied[Math.floor(Math.random() * tied.length)];
}
