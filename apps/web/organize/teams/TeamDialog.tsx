import type { ReactNode } from 'react';
import type { TeamWithToken } from '#core/api.ts';
import type { TeamState } from '#core/organizer-api.ts';
import { request, useAction } from '../../api.ts';
import { t } from '../../language/language.ts';
import { Dialog } from '../../shell/Confirm.tsx';
import { Failure, submitTo } from '../../shell/parts.tsx';
import { SecretLink } from '../../shell/SecretLink.tsx';

export function TeamDialog({ team, onClose }: { team: TeamState; onClose(): void }): ReactNode {
  const change = useAction((changes: object) => request('PATCH', `/teams/${team.id}`, changes));
  const reissue = useAction(() => request<TeamWithToken>('POST', `/teams/${team.id}/token`));
  const save = (changes: object): void => change.mutate(changes, { onSuccess: onClose });
  return (
    <Dialog title={team.name} onClose={onClose}>
      <form
        className="field"
        onSubmit={submitTo((form) => save({ name: form.get('name'), number: Number(form.get('number')) }))}
      >
        <label>
          {t('Team name')}
          <input name="name" required defaultValue={team.name} />
        </label>
        <label>
          {t('Number')}
          <input name="number" type="number" min={0} required defaultValue={team.number} />
        </label>
        <button type="submit" className="primary">
          {t('Save')}
        </button>
      </form>
      <Failure error={change.error ?? reissue.error} />
      <ul className="history">
        <li>
          <button type="button" disabled={reissue.isPending} onClick={() => reissue.mutate()}>
            {t('Make a new link')}
          </button>
          <p className="hint">
            {t('The old link and the printed cards stop working, and the team is signed out everywhere.')}
          </p>
          {reissue.data && (
            <SecretLink key={reissue.data.token} team={reissue.data}>
              {t('Give this link to the team. It is not shown again.')}
            </SecretLink>
          )}
        </li>
        <li>
          <button type="button" onClick={() => save({ withdrawn: !team.withdrawn })}>
            {team.withdrawn ? t('Reinstate the team') : t('Withdraw the team')}
          </button>
          <p className="hint">
            {t(
              'A withdrawn team cannot upload, and is in no later tournament. Those already started keep it.',
            )}
          </p>
        </li>
      </ul>
      <form method="dialog" className="row end">
        <button type="submit">{t('Close')}</button>
      </form>
    </Dialog>
  );
}
