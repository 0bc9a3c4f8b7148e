import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import { usePublicContest } from '../contest/contest.ts';
import { formatMoment, useTimeZone } from '../contest/time.ts';
import { t } from '../language/language.ts';
import { useStored } from '../parts/stored.ts';

/** The contest's first page keeps them all. Any other page shows those that this browser has not dismissed. */
export function Announcements(): ReactNode {
  const { slug, announcements } = usePublicContest();
  const timeZone = useTimeZone();
  const isFirstPage = useMatch('/c/:slug') !== null;
  const [readUntil, setReadUntil] = useStored(`announcements-read ${slug}`, '');
  const shown = announcements.filter(({ at }) => isFirstPage || at > readUntil);
  // The region is there even when empty, or a screen reader would miss the first one.
  return (
    <div role="log" aria-label={t('Announcements')} className="announcements unprinted">
      {shown.length > 0 && (
        <div className="notice busy">
          {shown.map(({ id, text, at }) => (
            <p key={id}>
              <bdi>{text}</bdi> <time dateTime={at}>{formatMoment(at, timeZone)}</time>
            </p>
          ))}
          {!isFirstPage && (
            <button type="button" className="small" onClick={() => setReadUntil(shown[0].at)}>
              {t('Dismiss')}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
