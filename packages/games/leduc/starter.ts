// Your strategy. The judge calls decidePlay when it is your turn: return 'fold', 'call' or 'raise'.
// You see your own card, and never your opponent's.
import type { State } from 'joute/leduc';

export function decidePlay(state: State): string {
  const card = state.board.card();
  const isStrong = card === 'K' || card === state.board.publicCard();

  // A round has at most two raises, so check that one is still allowed.
  if (isStrong && state.legalMoves().includes('raise')) return 'raise';

  // This strategy never folds and never bluffs. When should it?
  return 'call';
}
