import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { MatchSummary } from '#api/matches.ts';
import type { RejudgeView } from '#api/tournaments.ts';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { nameOf } from '../../contest/stages.ts';
import { When } from '../../contest/When.tsx';
import { t } from '../../language/language.ts';
import { Progress } from '../../leaderboard/labels.tsx';
import { Result, Versus } from '../../match/Result.tsx';
import { Fold } from '../../parts/Fold.tsx';
import { Badge, Failure } from '../../parts/parts.tsx';
import { Table } from '../../parts/Table.tsx';
import { StandingsChange } from './StandingsChange.tsx';

export function Rejudge({ rejudge }: { rejudge: RejudgeView }): ReactNode {
  const { slug } = useContest();
  const { id, status, subject, createdAt, matchesDone, matchesTotal, changes, preview, wentThrough } =
    rejudge;
  const close = useAction((verb: 'apply' | 'discard') => request(`POST /rejudges/:id/${verb}`, { id }));
  const verdict = (match: MatchSummary): ReactNode => (
    <Link className="row" to={`/c/${slug}/m/${match.id}`}>
      <Result match={match} />
    </Link>
  );
  return (
    <>
      <p className="row">
        <strong>{subject}</strong>
        {status === 'applied' && <Badge tone="good">{t('Applied')}</Badge>}
        {status === 'discarded' && <Badge tone="plain">{t('Discarded')}</Badge>}
        <When time={createdAt} />
      </p>
      {matchesDone < matchesTotal ? (
        <Progress of={rejudge} />
      ) : (
        <p>
          {t('{changed} of {total, plural, one {# match} other {# matches}} ended differently.', {
            changed: changes.length,
            total: matchesTotal,
          })}
        </p>
      )}
      {wentThrough.map((change) => (
        <p key={`${change.kind} ${change.in}`} className="notice bad" role="status">
          {t(
            'This changes who goes through in {stage}: {in} in place of {out}. Matches that have been played since then stand. To play them with the right teams, run that stage again.',
            {
              stage: nameOf(change),
              in: change.in.join(', '),
              out: change.out.join(', '),
            },
          )}
        </p>
      ))}
      {preview !== null && <StandingsChange {...preview} />}
      {changes.length > 0 && (
        <Fold isCard={false} title={t('The matches that differ')}>
          <Table
            label={t('The matches that differ')}
            rows={changes}
            columns={{
              [t('Match')]: ({ before }) => <Versus players={before.players} />,
              [t('Before')]: ({ before }) => verdict(before),
              [t('After')]: ({ after }) => verdict(after),
            }}
          />
        </Fold>
      )}
      {status === 'open' && (
        <div className="field">
          <button
            type="button"
            className="primary"
            disabled={preview === null || close.isPending}
            onClick={() => close.mutate('apply')}
          >
            {t('Apply')}
          </button>
          <button type="button" disabled={close.isPending} onClick={() => close.mutate('discard')}>
            {t('Discard')}
          </button>
        </div>
      )}
      <Failure error={close.error} />
    </>
  );
}
