import type { ReactNode } from 'react';
import { request, useAction, useApi } from '../../client/api.ts';
import { t } from '../../language/language.ts';
import { AskForText } from '../../parts/AskForText.tsx';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { Fold } from '../../parts/Fold.tsx';
import { Failure, Loaded, lastError } from '../../parts/parts.tsx';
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
  const add = useAction((name: string) => request('POST /organizers', { body: { name } }));
  const remove = useAction((id: number) => request('DELETE /organizers/:id', { id }));
  return (
    <Loaded query={useApi('GET /organizers', {})}>
      {({ organizers }) => (
        <>
          <ul className="history">
            {organizers.map((organizer) => (
              <li key={organizer.id}>
                <div className="row">
                  <bdi>{organizer.name}</bdi>
                  <ConfirmButton
                    label={t('Remove')}
                    className="small"
                    title={t('Remove {name}?', { name: organizer.name })}
                    verb={t('End their link')}
                    onConfirm={() => remove.mutate(organizer.id)}
                  >
                    <p>{t('They are signed out everywhere. What they did stays in the audit log.')}</p>
                  </ConfirmButton>
                </div>
                {organizer.id === add.data?.id && (
                  <SecretLink holder={add.data}>
                    {t('Give this link to that person alone. It is not shown again.')}
                  </SecretLink>
                )}
              </li>
            ))}
          </ul>
          <AskForText label={t('Their name')} verb={t('Add a co-organizer')} action={add} />
          <Failure error={lastError(add, remove)} />
        </>
      )}
    </Loaded>
  );
}
