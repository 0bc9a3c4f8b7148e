import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { t } from '../language/language.ts';
import { Confirm } from '../shell/Confirm.tsx';
import { Failure, submitTo } from '../shell/parts.tsx';
import { fetchSource } from '../team/source.ts';
import type { Version } from '../team/versions.ts';

interface Props {
  /** The starter file's route. */
  starter: string;
  versions: Version[];
  onOpen(text: string): void;
}

export function OpenFile({ starter, versions, onOpen }: Props): ReactNode {
  const [path, setPath] = useState<string | null>(null);
  const load = useMutation({ mutationFn: fetchSource, onSuccess: onOpen });
  return (
    <>
      <form className="row" onSubmit={submitTo((form) => setPath(String(form.get('path'))))}>
        <select name="path" className="small" aria-label={t('File to open')}>
          {versions.map(({ id, version }) => (
            <option key={id} value={`/submissions/${id}/source`}>
              {t('Version {version}', { version })}
            </option>
          ))}
          <option value={starter}>{t('Starter file')}</option>
        </select>
        <button type="submit" className="small">
          {t('Replace the draft')}
        </button>
      </form>
      <Failure error={load.error} />
      {path !== null && (
        <Confirm
          title={t('Replace the draft')}
          verb={t('Replace it')}
          onConfirm={() => load.mutate(path)}
          onClose={() => setPath(null)}
        >
          <p>{t('What you have not submitted will be lost.')}</p>
        </Confirm>
      )}
    </>
  );
}
