import type { ReactNode } from 'react';
import type { TournamentSummary } from '#api/tournaments.ts';
import { t } from '../language/language.ts';
import { Badge } from '../shell/parts.tsx';

export function StatusBadge({ tournament }: { tournament: TournamentSummary }): ReactNode {
  switch (tournament.status) {
    case 'preparing':
      return <Badge tone="busy">{t('Preparing')}</Badge>;
    case 'running':
      return <Badge tone="busy">{t('Live')}</Badge>;
    case 'paused':
      return <Badge tone="plain">{t('Paused')}</Badge>;
    case 'cancelled':
      return <Badge tone="bad">{t('Cancelled')}</Badge>;
    case 'finished':
      if (tournament.sealed) return <Badge tone="gold">{t('Sealed')}</Badge>;
      if (tournament.replaced) return <Badge tone="plain">{t('Replaced')}</Badge>;
      return tournament.isFinal ? (
        <Badge tone="gold">{t('Official result')}</Badge>
      ) : (
        <Badge tone="good">{t('Finished')}</Badge>
      );
  }
}

export function Progress({ of }: { of: Pick<TournamentSummary, 'matchesDone' | 'matchesTotal'> }): ReactNode {
  return (
    <label className="progress">
      <progress value={of.matchesDone} max={Math.max(1, of.matchesTotal)} />
      <span>
        {t('{done, number} of {total, plural, one {# match} other {# matches}}', {
          done: of.matchesDone,
          total: of.matchesTotal,
        })}
      </span>
    </label>
  );
}
