import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { HelpRow } from '#api/progress.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { Badge } from '../../parts/parts.tsx';

/** Why a team needs help. */
export function HelpMarks({ marks: { idleDays, rejections, fault } }: { marks: HelpRow }): ReactNode {
  const { slug } = useContest();
  return (
    <>
      {idleDays !== null && <Badge tone="gold">{t('No upload for {count} days', { count: idleDays })}</Badge>}
      {rejections !== null && (
        <Badge tone="bad">{t('Last {count} uploads rejected', { count: rejections })}</Badge>
      )}
      {fault !== null && (
        <Link
          className="badge bad"
          to={`/c/${slug}/${'match' in fault ? `m/${fault.match}` : `f/${fault.friendly}`}`}
        >
          {t('Its entry made a fault')}
        </Link>
      )}
    </>
  );
}
