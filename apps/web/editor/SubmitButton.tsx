import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAction } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import type { Version } from '../contest/versions.ts';
import { t } from '../language/language.ts';
import { Confirm } from '../parts/Confirm.tsx';
import { checksumOf, useSubmitting } from '../team/submitting.ts';
import type { Editing } from './editing.ts';
import { pack } from './pack.ts';
import { playsStarter } from './sources.ts';

type Submit = UseMutationResult<'sent' | 'starter', Error, { isMeant: boolean }>;

/** A team that has uploaded anything is asked before it sends the bare starter. */
export function useSubmit(
  editing: Editing,
  versions: readonly Version[],
  onSent: (id: number) => void,
): Submit {
  const { game } = useContest();
  const { submit } = useSubmitting();
  return useAction(async ({ isMeant }) => {
    const { latest, change } = editing;
    const draft = latest();
    if (!isMeant && versions.length > 0 && (await playsStarter(game, draft))) return 'starter';
    const file = await pack(draft);
    const sent = [...new Set([...draft.sent, checksumOf(file)])];
    // Another draft may have been opened meanwhile.
    await change((now) =>
      now.files[0].id === draft.files[0].id ? { ...now, sent, isEntryGuessed: false } : now,
    );
    const { id } = await submit(file, sent);
    void change((now) => (now.files === draft.files ? { ...now, isCopy: now.removed.length === 0 } : now));
    onSent(id);
    return 'sent';
  });
}

export function SubmitButton({ submit }: { submit: Submit }): ReactNode {
  const { isOpen } = useSubmitting();
  return (
    <>
      <button
        type="button"
        className="primary"
        disabled={!isOpen || submit.isPending}
        onClick={() => submit.mutate({ isMeant: false })}
      >
        {t('Submit')}
      </button>
      {submit.data === 'starter' && (
        <Confirm
          title={t('Submit the starter file?')}
          verb={t('Submit the starter file')}
          onConfirm={() => submit.mutate({ isMeant: true })}
          onClose={() => submit.data === 'starter' && submit.reset()}
        >
          <p>
            {t(
              'The file that plays in this draft is the starter, with none of your work. It would become your entry. To carry on from one of your versions, open it below the editor.',
            )}
          </p>
        </Confirm>
      )}
    </>
  );
}
