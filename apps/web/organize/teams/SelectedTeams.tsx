import type { Dispatch, ReactNode, SetStateAction } from 'react';
import type { TeamState } from '#api/organizing.ts';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { Failure, lastError } from '../../parts/parts.tsx';
import { Names } from '../../team/Names.tsx';
import { type Confirmation, sendConfirmation } from './confirmation.tsx';

interface Props {
  teams: TeamState[];
  selected: number[];
  onSelect: Dispatch<SetStateAction<number[]>>;
}

const idsOf = (teams: TeamState[]): number[] => teams.map(({ id }) => id);

/** What can be done to many teams at once. Each button acts on the selected teams that it applies to. */
export function SelectedTeams({ teams, selected, onSelect }: Props): ReactNode {
  const { slug, confirmsTeams } = useContest();
  // Teams that were selected while the request was on its way stay selected.
  const clear = (): void => onSelect((now) => now.filter((id) => !selected.includes(id)));
  const change = useAction((confirmation: Confirmation) => sendConfirmation(slug, confirmation).then(clear));
  const remove = useAction((ids: number[]) =>
    request('POST /contests/:slug/teams/delete', { slug, body: { teams: ids } }).then(clear),
  );
  const unconfirmed = teams.filter(({ confirmed }) => confirmsTeams && !confirmed);
  const chosen = teams.filter(({ id }) => selected.includes(id));
  const present = chosen.filter(({ withdrawn }) => !withdrawn);
  const confirmable = present.filter((team) => unconfirmed.includes(team));
  const deletable = chosen.filter(({ hasPlayed }) => !hasPlayed);
  const isBusy = change.isPending || remove.isPending;
  return (
    <>
      <p className="row">
        <button
          type="button"
          className="small"
          onClick={() => onSelect(chosen.length > 0 ? [] : idsOf(teams))}
        >
          {chosen.length > 0 ? t('Select none') : t('Select all')}
        </button>
        {unconfirmed.length > 0 && (
          <button type="button" className="small" onClick={() => onSelect(idsOf(unconfirmed))}>
            {t('Select the unconfirmed')}
          </button>
        )}
        {confirmable.length > 0 && (
          <button
            type="button"
            className="small primary"
            disabled={isBusy}
            onClick={() => change.mutate({ confirm: idsOf(confirmable), withdraw: [] })}
          >
            {t('Confirm {count, plural, one {# team} other {# teams}}', { count: confirmable.length })}
          </button>
        )}
        {present.length > 0 && (
          <ConfirmButton
            label={t('Withdraw {count, plural, one {# team} other {# teams}}', { count: present.length })}
            className="small"
            disabled={isBusy}
            verb={t('Withdraw')}
            onConfirm={() => change.mutate({ confirm: [], withdraw: idsOf(present) })}
          >
            <p>
              <Names members={present} />
            </p>
            <p>
              {t(
                'A withdrawn team cannot upload, and does not play in later tournaments. It stays in those that have already started.',
              )}
            </p>
          </ConfirmButton>
        )}
        {deletable.length > 0 && (
          <ConfirmButton
            label={t('Delete {count, plural, one {# team} other {# teams}}', { count: deletable.length })}
            className="small"
            disabled={isBusy}
            verb={t('Delete for good')}
            onConfirm={() => remove.mutate(idsOf(deletable))}
          >
            <p>
              <Names members={deletable} />
            </p>
            <p>
              {t(
                'A deleted team’s students, uploads and practice matches go with it, and its link stops working.',
              )}{' '}
              {t('This cannot be undone.')}
            </p>
          </ConfirmButton>
        )}
        <span className="hint" role="status">
          {deletable.length < chosen.length &&
            t(
              '{count, plural, one {# selected team has} other {# selected teams have}} played in a tournament, and cannot be deleted.',
              { count: chosen.length - deletable.length },
            )}
        </span>
      </p>
      <Failure error={lastError(change, remove)} />
    </>
  );
}
