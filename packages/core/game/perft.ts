import type { PlainRules } from './progress.ts';

/** Counts the sequences of exactly `depth` legal moves in a plain game: the usual way to compare two engines. */
export function perft(rules: PlainRules, position: object, depth: number): number {
  if (depth === 0) return 1;
  if (rules.outcome(position) !== null) return 0;
  const moves = rules.legalMoves(position);
  if (depth === 1) return moves.length;
  let count = 0;
  for (const move of moves) {
    const next = rules.play(position, move);
    if (typeof next === 'string') throw new Error(`The listed move ${move} was refused: ${next}`);
    count += perft(rules, next, depth - 1);
  }
  return count;
}
