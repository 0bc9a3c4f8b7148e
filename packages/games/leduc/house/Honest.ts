// Bets a good card and never bluffs. It gives up a jack early, but once the public card is out it always pays to see.
import type { State } from 'joute/leduc';

export function decidePlay({ board, legalMoves }: State): string {
  const [card, shown] = [board.card(), board.publicCard()];
  const isStrong = card === 'K' || card === shown;
  const wanted = isStrong ? 'raise' : card === 'J' && shown === null ? 'fold' : 'call';
  return legalMoves().includes(wanted) ? wanted : 'call';
}
