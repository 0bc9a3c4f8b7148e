import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SubmissionView } from '#api/submissions.ts';
import { useContest } from '../contest/contest.ts';
import { t, translateText } from '../language/language.ts';
import { Printout } from '../parts/Printout.tsx';

export function Warnings({ upload: { warnings, warningReplays } }: { upload: SubmissionView }): ReactNode {
  const { slug } = useContest();
  return warnings.map((text, index) => {
    const [cause, ...details] = translateText(text).split('\n');
    const replay = warningReplays[index];
    return (
      <div key={text} className="notice gold warning" role="status">
        <strong>{replay === null ? t('Warning') : t('Warning: this can lose you matches')}</strong>
        <p>{cause}</p>
        {details.length > 0 && <Printout text={details.join('\n')} />}
        {replay !== null && <Link to={`/c/${slug}/f/${replay}`}>{t('Watch that match')}</Link>}
      </div>
    );
  });
}
