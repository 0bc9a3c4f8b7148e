import type { ReactNode } from 'react';
import type { TournamentKind, TournamentSummary } from '#core/api.ts';
import { Badge } from '../shell/parts.tsx';

export const DAYS: Record<TournamentKind, string> = { friday: 'Friday', saturday: 'Saturday' };

export function StatusBadge({ tournament }: { tournament: TournamentSummary }): ReactNode {
  switch (tournament.status) {
    case 'preparing':
      return <Badge tone="busy">Preparing</Badge>;
    case 'running':
      return <Badge tone="busy">Live</Badge>;
    case 'paused':
      return <Badge tone="plain">Paused</Badge>;
    case 'cancelled':
      return <Badge tone="bad">Cancelled</Badge>;
    case 'finished':
      if (tournament.replaced) return <Badge tone="plain">Replaced</Badge>;
      return tournament.kind === 'saturday' ? (
        <Badge tone="gold">Official result</Badge>
      ) : (
        <Badge tone="good">Finished</Badge>
      );
  }
}

export function Progress({
  tournament: { matchesDone, matchesTotal },
}: {
  tournament: TournamentSummary;
}): ReactNode {
  return (
    <label className="progress">
      <progress value={matchesDone} max={Math.max(1, matchesTotal)} />
      <span>
        {matchesDone.toLocaleString('en')} of {matchesTotal.toLocaleString('en')} matches
      </span>
    </label>
  );
}
