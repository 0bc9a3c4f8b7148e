import { type ReactNode, useState } from 'react';
import type { OrganizerView } from '#api/organizers.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../parts/Confirm.tsx';
import { Fold } from '../../parts/Fold.tsx';
import { Failure, Loaded, lastError, submitTo } from '../../parts/parts.tsx';
import { SecretLink } from '../../team/SecretLink.tsx';

export function CoOrganizers(): ReactNode {
  return (
    <Fold title={t('Organize with others')}>
      <p className="hint">
        {t(
          'A co-organizer can do all that you can, in every contest. They have their own link, and their name is in the audit log.',
        )}
      </p>
      <CoOrganizerList />
    </Fold>
  );
}

function CoOrganizerList(): ReactNode {
  const add = useAction((form: FormData) =>
    request('POST /organizers', { body: { name: String(form.get('name')) } }),
  );
  const remove = useAction((id: number) => request('DELETE /organizers/:id', { id }));
  const [leaving, setLeaving] = useState<OrganizerView | null>(null);
  return (
    <Loaded query={useApi('GET /organizers', {})}>
      {({ organizers }) => (
        <>
          <ul className="history">
            {organizers.map((organizer) => (
              <li key={organizer.id}>
                <div className="row">
                  <bdi>{organizer.name}</bdi>
                  <button type="button" className="small" onClick={() => setLeaving(organizer)}>
                    {t('Remove')}
                  </button>
                </div>
                {organizer.id === add.data?.id && (
                  <SecretLink holder={add.data}>
                    {t('Give this link to that person alone. It is not shown again.')}
                  </SecretLink>
                )}
              </li>
            ))}
          </ul>
          <form key={add.data?.id} className="field" onSubmit={submitTo(add.mutate)}>
            <label>
              {t('Their name')}
              <input name="name" required autoComplete="off" />
            </label>
            <button type="submit" disabled={add.isPending}>
              {t('Add a co-organizer')}
            </button>
          </form>
          <Failure error={lastError(add, remove)} />
          {leaving !== null && (
            <Confirm
              title={t('Remove {name}?', { name: leaving.name })}
              verb={t('End their link')}
              onConfirm={() => remove.mutate(leaving.id)}
              onClose={() => setLeaving(null)}
            >
              <p>{t('They are signed out everywhere. What they did stays in the audit log.')}</p>
            </Confirm>
          )}
        </>
      )}
    </Loaded>
  );
}
