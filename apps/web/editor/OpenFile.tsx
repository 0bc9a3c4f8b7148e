import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { t } from '../language/language.ts';
import { Confirm } from '../shell/Confirm.tsx';
import { Failure, submitTo, When } from '../shell/parts.tsx';
import { fetchSource } from '../team/source.ts';
import { latestOf, type Version } from '../team/versions.ts';
import type { Draft } from './draft.ts';

interface Props {
  /** The starter file's route. */
  starter: { game: string };
  versions: Version[];
  draft: Draft;
}

/** No upload has this id. */
const STARTER = 0;

export function OpenFile({ starter, versions, draft }: Props): ReactNode {
  // Until a file is chosen, the list follows the team's latest.
  const [chosen, choose] = useState<number | null>(null);
  const shown = chosen ?? latestOf(versions)?.id ?? STARTER;
  const [asked, ask] = useState<number | null>(null);
  const load = useMutation({
    mutationFn: (id: number) => fetchSource(id === STARTER ? starter : id),
    onSuccess(text, id) {
      draft.replace({ text, basedOn: Math.max(id, draft.basedOn) });
      choose(null);
    },
  });
  const version = versions.find(({ id }) => id === asked)?.version;
  return (
    <>
      <form className="row" onSubmit={submitTo(() => ask(shown))}>
        <select
          className="small"
          aria-label={t('File to open')}
          value={shown}
          onChange={(event) => choose(Number(event.target.value))}
        >
          {versions.map((each) => (
            <option key={each.id} value={each.id}>
              {t('Version {version}', { version: each.version })}
            </option>
          ))}
          <option value={STARTER}>{t('Starter file')}</option>
        </select>
        <button type="submit" className="small">
          {t('Replace the draft')}
        </button>
      </form>
      <Failure error={load.error} />
      {asked !== null && (
        <Confirm
          title={
            version === undefined ? t('Open the starter file') : t('Open version {version}', { version })
          }
          verb={t('Replace it')}
          onConfirm={() => load.mutate(asked)}
          onClose={() => ask(null)}
        >
          <p>
            {t(
              'It replaces your draft, which is put aside below the editor. This browser keeps the last five.',
            )}
          </p>
        </Confirm>
      )}
    </>
  );
}

export function DraftsAside({ draft }: { draft: Draft }): ReactNode {
  return draft.aside.map((aside) => (
    <p key={aside.at} className="row hint">
      {t('Draft put aside:')} <When time={new Date(aside.at).toISOString()} />
      <button type="button" className="small" onClick={() => draft.replace(aside)}>
        {t('Go back to this draft')}
      </button>
    </p>
  ));
}
