import type { ReactNode } from 'react';
import type { TournamentKind, TournamentSummary } from '#core/api.ts';
import { t } from '../language/language.ts';
import { Badge } from '../shell/parts.tsx';

export const DAYS: Record<TournamentKind, string> = { friday: t('Friday'), saturday: t('Saturday') };
export const TITLES: Record<TournamentKind, string> = {
  friday: t('Friday tournament'),
  saturday: t('Saturday final'),
};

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
      return tournament.kind === 'saturday' ? (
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
