import type { ReactNode } from 'react';
import { faultySeat, type MatchRecord, UNFINISHED } from '#core/match/record.ts';
import { rich, t, told } from '../language/language.ts';
import { Badge } from '../shell/parts.tsx';

export type MatchOutcome = Pick<MatchRecord, 'players' | 'winner' | 'reason'>;

/** Says who won a match, and how. */
export function Result({ match }: { match: MatchOutcome }): ReactNode {
  const { players, winner, reason } = match;
  if (reason === UNFINISHED) return <Badge tone="plain">{t('Not finished')}</Badge>;
  return (
    <>
      <strong>
        {winner === null ? t('Draw') : rich('Win for {name}', { name: <bdi>{players[winner]}</bdi> })}
      </strong>
      <Badge tone={faultySeat(match) === null ? 'plain' : 'bad'}>{told(reason)}</Badge>
    </>
  );
}

export function Versus({ players }: Pick<MatchRecord, 'players'>): ReactNode {
  return rich('{first} against {second}', {
    first: <bdi className="seat-0">{players[0]}</bdi>,
    second: <bdi className="seat-1">{players[1]}</bdi>,
  });
}
