import type { ReactNode } from 'react';
import type { TournamentSummary, TournamentView } from '#api/tournaments.ts';
import { useContest } from '../contest/contest.ts';
import { nameAmong } from '../contest/stages.ts';
import { t } from '../language/language.ts';
import { Badge } from '../parts/parts.tsx';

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
      if (tournament.outOfDate) return <Badge tone="bad">{t('Out of date')}</Badge>;
      return tournament.isFinal ? (
        <Badge tone="gold">{t('Official result')}</Badge>
      ) : (
        <Badge tone="good">{t('Finished')}</Badge>
      );
  }
}

/** It stays until the stage has been run again, with the right teams. */
export function OutOfDate({ tournament }: { tournament: TournamentSummary }): ReactNode {
  const { outOfDate, replaced } = tournament;
  const { stages } = useContest();
  if (outOfDate === null || replaced) return null;
  const stage = outOfDate.stage && nameAmong(stages, outOfDate.stage);
  const teams = { in: outOfDate.in.join(', '), out: outOfDate.out.join(', ') };
  return (
    <p className="notice bad">
      {stage
        ? t('It follows from {stage}, whose teams are out of date.', { stage })
        : t('Its teams are out of date.')}{' '}
      {teams.out === ''
        ? t('The stage that they came from would now also send {in}.', teams)
        : t('The stage that they came from would now send {in} in place of {out}.', teams)}{' '}
      {stage
        ? t('To put this right, an organizer must run {stage} again, and then those that follow it.', {
            stage,
          })
        : t('To put this right, an organizer must run it again.')}
    </p>
  );
}

export function DisqualifiedBadge(): ReactNode {
  return <Badge tone="bad">{t('Disqualified')}</Badge>;
}

/** For where there is no room for the badge. */
export function DisqualifiedMark(): ReactNode {
  return (
    <abbr className="disqualified" title={t('Disqualified')}>
      {t('DQ')}
    </abbr>
  );
}

export function disqualifiedIn(standings: TournamentView['standings']): number[] {
  return standings.filter(({ disqualified }) => disqualified).map(({ teamId }) => teamId);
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
