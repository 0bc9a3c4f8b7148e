import type { ReactNode } from 'react';
import type { TournamentSummary } from '#api/tournaments.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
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

export function DisqualifiedBadge(): ReactNode {
  return <Badge tone="bad">{t('Disqualified')}</Badge>;
}

/** For where a name may be cut short, and a badge after it would be lost. */
export function DisqualifiedMark(): ReactNode {
  return (
    <abbr className="disqualified" title={t('Disqualified')}>
      {t('DQ')}
    </abbr>
  );
}

export function disqualifiedIn(standings: readonly StandingsRow[]): string[] {
  return standings.filter(({ disqualified }) => disqualified).map(({ team }) => team);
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
