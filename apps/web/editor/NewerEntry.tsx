import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import type { Version } from '../team/versions.ts';

/** Teammates upload from other computers, and a draft knows nothing of their work. */
export function NewerEntry({ entry, onKeep }: { entry: Version; onKeep(): void }): ReactNode {
  return (
    <p className="notice gold" role="status">
      {t(
        'Version {version} became your entry after this draft was begun, and submitting would replace it. You can open it below the editor.',
        { version: entry.version },
      )}{' '}
      <button type="button" className="small" onClick={onKeep}>
        {t('Keep my draft')}
      </button>
    </p>
  );
}
