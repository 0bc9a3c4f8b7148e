import type { ReactNode } from 'react';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { Fold } from '../../parts/Fold.tsx';
import { Failure, lastError, submitTo } from '../../parts/parts.tsx';
import { useOverview } from '../OrganizeLayout.tsx';

export function Erasure(): ReactNode {
  const { slug } = useContest();
  const count = useOverview().teams.flatMap(({ members }) => members).length;
  const erase = useAction(() => request('POST /contests/:slug/erase-people', { slug }));
  const remove = useAction(async (form: FormData) => {
    await request('DELETE /contests/:slug', { slug, query: { confirm: String(form.get('confirm')).trim() } });
    // The page is loaded anew, so that it keeps nothing of the contest.
    location.assign('/');
  });
  return (
    <Fold title={t('Erase the students’ names, or delete the contest')}>
      <p className="hint">
        {t(
          'Erasing removes every student’s name, address and ids, and keeps the results. It cannot reach your backups, your downloads, or what teams wrote in their own files.',
        )}
      </p>
      <p className="row">
        <ConfirmButton
          label={t('Erase the students')}
          disabled={erase.isPending}
          title={t('Erase {count, plural, one {# student} other {# students}}?', { count })}
          verb={t('Erase them')}
          onConfirm={() => erase.mutate()}
        >
          <p>
            {t('Download the grades first: afterwards they have no rows.')} {t('This cannot be undone.')}
          </p>
        </ConfirmButton>
        <span role="status">
          {erase.data &&
            t('{count, plural, one {# student was} other {# students were}} erased.', {
              count: erase.data.erased,
            })}
        </span>
      </p>
      <p className="hint">
        {t('Deleting removes the contest with its teams, uploads, matches and audit log.')}{' '}
        {t('This cannot be undone.')}
      </p>
      <form className="field" onSubmit={submitTo(remove.mutate)}>
        <label>
          {t('To delete it, type “{slug}”', { slug })}
          <input name="confirm" required autoComplete="off" autoCapitalize="none" />
        </label>
        <button type="submit" disabled={remove.isPending}>
          {t('Delete the contest')}
        </button>
      </form>
      <Failure error={lastError(erase, remove)} />
    </Fold>
  );
}
