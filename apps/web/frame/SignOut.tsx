import type { ReactNode } from 'react';
import { useAction } from '../client/api.ts';
import { signOut } from '../client/session.ts';
import { DraftsDownload } from '../editor/DraftsDownload.tsx';
import { eraseDrafts } from '../editor/draft-storage.ts';
import { t } from '../language/language.ts';
import { Dialog } from '../parts/Confirm.tsx';
import { Failure } from '../parts/parts.tsx';

/** The next person at this computer must find nothing of any team that has used it. */
export function SignOut({ onClose }: { onClose(): void }): ReactNode {
  const leave = useAction(async () => {
    await signOut();
    await eraseDrafts();
  });
  return (
    <Dialog title={t('Sign out?')} onClose={onClose}>
      <p>{t('You will need your secret link to sign in again.')}</p>
      <DraftsDownload />
      <Failure error={leave.error} />
      <form method="dialog" className="row end">
        <button type="submit">{t('Go back')}</button>
        <button
          type="button"
          className="primary"
          onClick={() => leave.mutate(undefined, { onSuccess: onClose })}
        >
          {t('Sign out')}
        </button>
      </form>
    </Dialog>
  );
}
