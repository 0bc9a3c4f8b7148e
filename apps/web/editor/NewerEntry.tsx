import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { fetchSource } from '../contest/source.ts';
import type { Version } from '../contest/versions.ts';
import { t } from '../language/language.ts';
import { Failure } from '../parts/parts.tsx';
import type { Draft } from './draft.ts';

/** Teammates upload from other computers, and a draft knows nothing of their work. */
export function NewerEntry({ upload, draft }: { upload: Version; draft: Draft }): ReactNode {
  const { id, version, isEntry } = upload;
  const open = useMutation({
    mutationFn: () => fetchSource(id),
    onSuccess: (code) => draft.replace({ ...code, basedOn: id }),
  });
  return (
    <div className="notice gold" role="status">
      <p>
        {isEntry
          ? t(
              'Version {version} became your entry after you began this draft. If you submit the draft, it will replace that version.',
              { version },
            )
          : t(
              'Version {version} was submitted after you began this draft. If you submit the draft, it will replace that version.',
              { version },
            )}
      </p>
      <div className="row">
        <button type="button" className="small" disabled={open.isPending} onClick={() => open.mutate()}>
          {t('Open version {version}, and put my draft aside', { version })}
        </button>
        <button type="button" className="small" onClick={() => draft.acknowledge(id)}>
          {t('Keep my draft')}
        </button>
      </div>
      <Failure error={open.error} />
    </div>
  );
}
