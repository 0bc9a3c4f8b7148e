import type { ReactNode } from 'react';
import type { SubmissionView } from '#api/submissions.ts';
import { t } from '../language/language.ts';

/** Which file of a zip plays, and which do not. */
export function Contents({ contents }: Pick<SubmissionView, 'contents'>): ReactNode {
  if (contents === undefined) return null;
  const { entry, unused, unusedCount } = contents;
  const files = [...unused, ...(unusedCount > unused.length ? ['…'] : [])].join(', ');
  return (
    <p className="hint">
      {t('The file that plays is {file}.', { file: entry })}{' '}
      {unusedCount > 0 && t('Not used: {files}.', { files })}
    </p>
  );
}
