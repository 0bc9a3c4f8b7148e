import type { ReactNode } from 'react';
import type { SubmissionView } from '#core/api.ts';
import { Badge } from '../shell/parts.tsx';

export function VerdictBadge({ status }: Pick<SubmissionView, 'status'>): ReactNode {
  if (status === 'checking') return <Badge tone="busy">Checking</Badge>;
  return status === 'accepted' ? <Badge tone="good">Accepted</Badge> : <Badge tone="bad">Rejected</Badge>;
}
