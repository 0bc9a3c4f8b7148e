import { type ReactNode, useState } from 'react';
import type { TeamState } from '#api/organizing.ts';
import type { Disqualification } from '#api/tournaments.ts';
import { LIMITS } from '#core/limits.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { titleOf } from '../../contest/stages.ts';
import { t } from '../../language/language.ts';
import { StatusBadge } from '../../leaderboard/labels.tsx';
import { Dialog } from '../../parts/Confirm.tsx';
import { Failure, Loaded, Scroll, submitTo } from '../../parts/parts.tsx';
import { StandingsChange } from '../tournaments/StandingsChange.tsx';

interface Props {
  team: TeamState;
  onDone(): void;
  onClose(): void;
}

/** Disqualifies a team, or undoes that, after showing what it would change. */
export function Disqualify({ team: { id, name, disqualified }, onDone, onClose }: Props): ReactNode {
  // The button must not turn into its opposite under the pointer.
  const [isUndoing] = useState(disqualified !== null);
  const preview = useApi('GET /teams/:id/disqualification', { id }, { gcTime: 0 });
  const save = useAction((reason: string | null) =>
    request('PATCH /teams/:id', { id, body: { disqualified: reason } }),
  );
  return (
    <Dialog
      title={
        isUndoing ? t('Undo the disqualification of {name}?', { name }) : t('Disqualify {name}?', { name })
      }
      onClose={onClose}
    >
      <form
        onSubmit={submitTo((form) =>
          save.mutate(isUndoing ? null : String(form.get('reason')), { onSuccess: onDone }),
        )}
      >
        {isUndoing ? (
          <p>
            {t(
              'It gets back its ranks and its points. It stays out of the tournaments that started without it.',
            )}
          </p>
        ) : (
          <>
            <p>
              {t(
                'It will have no rank and no points in any tournament, and will enter no new one. The totals and the grades follow. You can undo this.',
              )}
            </p>
            <div className="field">
              <label>
                {t('Reason, which only the team and the organizers see')}
                <input name="reason" required maxLength={LIMITS.reasonLength} autoComplete="off" />
              </label>
            </div>
          </>
        )}
        <Loaded query={preview}>{(changes) => <Changes {...changes} />}</Loaded>
        <Failure error={save.error} />
        <div className="row end">
          <button type="button" onClick={onClose}>
            {t('Go back')}
          </button>
          <button type="submit" className="primary" disabled={save.isPending || preview.data === undefined}>
            {isUndoing ? t('Undo it') : t('Disqualify')}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Changes({ tournaments, totals }: Disqualification): ReactNode {
  const [isPeeking, setPeeking] = useState(false);
  if (tournaments.length === 0)
    return <p className="notice">{t('It has played in no tournament that counts, so no result changes.')}</p>;
  if (tournaments.some(({ sealed }) => sealed) && !isPeeking)
    return (
      <div className="notice gold">
        <p>{t('These results are sealed. Make sure that this screen is not on the projector.')}</p>
        <button type="button" onClick={() => setPeeking(true)}>
          {t('Show them to me')}
        </button>
      </div>
    );
  const [before, after] = [totals.before, totals.after].map(({ rows }) =>
    rows.map(({ points: _, ...row }) => row),
  );
  const counted = totals.after.stages.filter(({ tournament }) => tournament !== null).length;
  const hasOwnRanking =
    counted > 1 || (counted === 1 && [...before, ...after].some((row) => 'adjustment' in row));
  return (
    <div className="changes">
      <Scroll label={t('What would change')}>
        {hasOwnRanking && (
          <>
            <h3>{t('Overall')}</h3>
            <StandingsChange label={t('Overall')} before={before} after={after} />
          </>
        )}
        {tournaments.map((each) => (
          <div key={each.id}>
            <h3 className="row">
              <bdi>{titleOf(each)}</bdi> <StatusBadge tournament={each} />
            </h3>
            <StandingsChange label={titleOf(each)} before={each.before} after={each.after} />
          </div>
        ))}
      </Scroll>
    </div>
  );
}
