import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { TournamentView } from '#api/tournaments.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { request } from '../client/api.ts';
import { useSession } from '../client/session.ts';
import { t } from '../language/language.ts';
import { DisqualifiedMark } from '../leaderboard/labels.tsx';
import { ConfirmButton } from '../parts/Confirm.tsx';
import { useKeys } from '../parts/keys.ts';
import { Failure } from '../parts/parts.tsx';

export function RevealButtons({ tournament }: { tournament: TournamentView }): ReactNode {
  const { id, revealed, entries, bracket } = tournament;
  // The count is the one on screen, so a double click reveals one place.
  const reveal = useMutation({
    mutationFn: (places: number) => request('POST /tournaments/:id/reveal', { id, body: { places } }),
  });
  const isOrganizer = useSession().data?.organizer === true;
  // These are the keys that a presenter's remote sends.
  const next = (): void => reveal.mutate(revealed + 1);
  useKeys(isOrganizer ? { PageDown: next, ArrowRight: next } : {}, { repeats: false });
  if (!isOrganizer) return null;
  return (
    <div className="row">
      <Failure error={reveal.error} />
      <button
        type="button"
        className="primary"
        onClick={({ detail }) => detail < 2 && next()}
        onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      >
        {bracket ? t('Reveal the next round') : t('Reveal the next place')}
      </button>
      <ConfirmButton
        label={t('Reveal all')}
        verb={t('Show them to everyone')}
        onConfirm={() => reveal.mutate(entries)}
      >
        <p>{t('This cannot be undone.')}</p>
      </ConfirmButton>
    </div>
  );
}

/** The best place that is known so far. */
export function Podium({ standings }: { standings: StandingsRow[] }): ReactNode {
  const best = standings.find(({ rank }) => rank !== null) ?? standings[0];
  const { rank, points, disqualified } = best;
  // References and disqualified teams have no rank, so they share none.
  const equals = rank === null ? [best] : standings.filter((row) => row.rank === rank);
  return (
    <div role="status">
      <div key={rank ?? best.team} className="podium row" data-rank={rank}>
        <span className="rank" data-rank={rank}>
          {disqualified ? <DisqualifiedMark /> : rank}
        </span>
        <span>
          {equals.map(({ team }, index) => (
            <bdi key={team}>
              {index > 0 && <small> = </small>}
              {team}
            </bdi>
          ))}
        </span>
        {disqualified && <small>{t('Disqualified')}</small>}
        {points !== undefined && (
          <small>{t('{points, plural, one {# point} other {# points}}', { points })}</small>
        )}
      </div>
    </div>
  );
}
