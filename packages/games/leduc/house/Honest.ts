// Bets a good card, gives up a bad one, and never bluffs.
import type { State } from 'joute/leduc';

export function decidePlay({ board, legalMoves }: State): string {
  const [card, shown] = [board.card(), board.publicCard()];
  const isStrong = shown === null ? card === 'K' : card === shown;
  const isWeak = !isStrong && (card === 'J' || (card === 'Q' && shown !== null));
  const wanted = isStrong ? 'raise' : isWeak ? 'fold' : 'call';
  return legalMoves().includes(wanted) ? wanted : 'call';
}
