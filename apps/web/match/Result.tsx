import type { ReactNode } from 'react';
import type { MatchSummary } from '#core/api.ts';
import { faultySeat } from '#core/record.ts';
import { Badge } from '../shell/parts.tsx';

/** The stored verdict. */
export function Result({
  match,
}: {
  match: Omit<MatchSummary, 'id' | 'players'> & { players: readonly string[] };
}): ReactNode {
  return (
    <>
      <strong>
        {match.winner === null ? (
          'Draw'
        ) : (
          <>
            <bdi>{match.players[match.winner]}</bdi> wins
          </>
        )}
      </strong>
      <Badge tone={faultySeat(match) === null ? 'plain' : 'bad'}>{match.reason}</Badge>
    </>
  );
}
