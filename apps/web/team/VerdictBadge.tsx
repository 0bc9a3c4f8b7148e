import type { ReactNode } from 'react';
import type { SubmissionView } from '#api/submissions.ts';
import { placeInLine } from '../friendly/Waiting.tsx';
import { t } from '../language/language.ts';
import { Badge } from '../parts/parts.tsx';

export function VerdictBadge({ submission }: { submission: SubmissionView }): ReactNode {
  const { status, place, warnings, said } = submission;
  if (status === 'checking') return <Badge tone="busy">{place ? placeInLine(place) : t('Checking')}</Badge>;
  if (said?.code === 'set-aside') return <Badge tone="plain">{t('Set aside')}</Badge>;
  if (status === 'accepted' && warnings.length > 0)
    return <Badge tone="gold">{t('Accepted, with a warning')}</Badge>;
  return status === 'accepted' ? (
    <Badge tone="good">{t('Accepted')}</Badge>
  ) : (
    <Badge tone="bad">{t('Rejected')}</Badge>
  );
}
