import type { ReactNode } from 'react';
import type { SubmissionView } from '#core/api.ts';
import { placeInLine } from '../friendly/Waiting.tsx';
import { t } from '../language/language.ts';
import { Badge } from '../shell/parts.tsx';

export function VerdictBadge({ submission: { status, place } }: { submission: SubmissionView }): ReactNode {
  if (status === 'checking') return <Badge tone="busy">{place ? placeInLine(place) : t('Checking')}</Badge>;
  return status === 'accepted' ? (
    <Badge tone="good">{t('Accepted')}</Badge>
  ) : (
    <Badge tone="bad">{t('Rejected')}</Badge>
  );
}
