import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { t } from '../../language/language.ts';
import { Badge, Failure } from '../../parts/parts.tsx';

export function Save({
  action,
  verb,
}: {
  action: Pick<UseMutationResult, 'isPending' | 'isSuccess' | 'error'>;
  verb: string;
}): ReactNode {
  return (
    <>
      <div className="row">
        <button type="submit" className="primary" disabled={action.isPending}>
          {verb}
        </button>
        <span role="status">{action.isSuccess && <Badge tone="good">{t('Saved')}</Badge>}</span>
      </div>
      <Failure error={action.error} />
    </>
  );
}
