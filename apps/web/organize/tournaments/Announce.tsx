import type { ReactNode } from 'react';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { AskForText } from '../../parts/AskForText.tsx';
import { Fold } from '../../parts/Fold.tsx';
import { Failure, lastError } from '../../parts/parts.tsx';

export function Announce(): ReactNode {
  const { slug, announcements } = useContest();
  const add = useAction((text: string) =>
    request('POST /contests/:slug/announcements', { slug, body: { text } }),
  );
  const remove = useAction((id: number) => request('DELETE /announcements/:id', { id }));
  return (
    <Fold title={t('Announce something to everyone')}>
      <p className="hint">
        {t('It appears on every open page, and stays on the contest’s first page, which is public.')}
      </p>
      <AskForText label={t('Your message')} verb={t('Announce it')} action={add} isPrimary />
      <Failure error={lastError(add, remove)} />
      <ul className="history">
        {announcements.map(({ id, text }) => (
          <li key={id} className="row">
            <bdi>{text}</bdi>
            <button type="button" className="small" onClick={() => remove.mutate(id)}>
              {t('Remove')}
            </button>
          </li>
        ))}
      </ul>
    </Fold>
  );
}
