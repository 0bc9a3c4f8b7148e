import { type ReactNode, useState } from 'react';
import { DEFAULT_LANGUAGE, LANGUAGES, type LanguageId } from '#core/languages.ts';
import { useAction } from '../api.ts';
import { draftKey, eraseDrafts } from '../editor/draft.ts';
import { t } from '../language/language.ts';
import { signOut, useSession } from '../session.ts';
import { Dialog } from './Confirm.tsx';
import { Failure } from './parts.tsx';
import { useStored } from './stored.ts';

/** The next person at this computer must find nothing of the team's. */
export function SignOut({ onClose }: { onClose(): void }): ReactNode {
  const team = useSession().data?.team;
  const [key] = useState(team && draftKey(team.contest, team.id));
  const draft = key ? localStorage.getItem(key) : null;
  const [writtenIn] = useStored<LanguageId>(`${key} language`, DEFAULT_LANGUAGE);
  const leave = useAction(async () => {
    await signOut();
    if (key) eraseDrafts(key);
  });
  return (
    <Dialog title={t('Sign out?')} onClose={onClose}>
      <p>{t('You will need your secret link to sign in again.')}</p>
      {draft !== null && (
        <p className="notice gold">
          {t('Your drafts in the editor will be erased from this browser. What you have submitted stays.')}{' '}
          <a
            href={`data:application/octet-stream,${encodeURIComponent(draft.toWellFormed())}`}
            download={`draft${LANGUAGES[writtenIn].extension}`}
          >
            {t('Download the draft')}
          </a>
        </p>
      )}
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
