import type { ReactNode } from 'react';
import type { AnswersView } from '#api/exercises.ts';
import { t } from '../../language/language.ts';
import { Badge } from '../../parts/parts.tsx';

/** How many of the exercises that it can be asked a strategy gets right. */
export function Score({ answers: { status, exercises } }: { answers: AnswersView }): ReactNode {
  if (status === 'working') return <Badge tone="busy">{t('Being asked')}</Badge>;
  if (status === 'stuck')
    return <Badge tone="bad">{t('The judge could not ask them. Tell an organizer.')}</Badge>;
  const total = exercises.filter(({ answer }) => answer !== null).length;
  const right = exercises.filter(({ answer }) => answer?.isRight).length;
  if (total === 0) return <Badge tone="plain">{t('Not asked')}</Badge>;
  return (
    <Badge tone={right === total ? 'good' : 'bad'}>{t('{right} of {total} right', { right, total })}</Badge>
  );
}
