import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useContest } from '../../contest/contest.ts';
import { t, translateText } from '../../language/language.ts';
import { useReport } from './report.ts';

/** Leads to an upload's report, from the pages that a team has open all night. */
export function FirstFinding({ id }: { id: number }): ReactNode {
  const { slug } = useContest();
  const finding = useReport(id).data?.findings.at(0);
  return (
    finding && (
      <p>
        {translateText(finding.text, finding.said)}{' '}
        <Link to={`/c/${slug}/team/v/${id}`}>{t('Read the report')}</Link>
      </p>
    )
  );
}
