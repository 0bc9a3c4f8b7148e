import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { t } from '../../language/language.ts';
import type { Values } from '../../parts/edits.ts';
import { Badge, Failure } from '../../parts/parts.tsx';

export function Save({
  action,
  changed = {},
  verb,
}: {
  action: Pick<UseMutationResult, 'isPending' | 'isSuccess' | 'error'>;
  /** The fields that differ from what is saved. Some may have been changed during the last save. */
  changed?: Values;
  verb: string;
}): ReactNode {
  const isSaved = action.isSuccess && Object.keys(changed).length === 0;
  return (
    <>
      <div className="row">
        <button type="submit" className="primary" disabled={action.isPending}>
          {verb}
        </button>
        <span role="status">{isSaved && <Badge tone="good">{t('Saved')}</Badge>}</span>
      </div>
      <Failure error={action.error} />
    </>
  );
}
