import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Version } from '../contest/versions.ts';
import { t } from '../language/language.ts';
import { Failure } from '../parts/parts.tsx';
import type { Editing } from './editing.ts';
import { fetchUpload } from './sources.ts';

/** Teammates upload from other computers, and a draft knows nothing of their work. */
export function NewerEntry({ upload, editing }: { upload: Version; editing: Editing }): ReactNode {
  const { id, version, isEntry } = upload;
  const open = useMutation({
    mutationFn: () => fetchUpload(id, id),
    onSuccess: (draft) => editing.replace(draft),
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
        <button
          type="button"
          className="small"
          onClick={() => editing.change((draft) => ({ ...draft, basedOn: id }))}
        >
          {t('Keep my draft')}
        </button>
      </div>
      <Failure error={open.error} />
    </div>
  );
}
