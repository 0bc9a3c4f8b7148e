import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { usePublicContest } from './contest.ts';
import { formatDuration, formatMoment, useNow } from './time.ts';

/** What is coming, soonest first. */
export function Countdown({ nextOnly = false }: { nextOnly?: boolean }): ReactNode {
  const { timeZone, opening, deadline, friday, saturday } = usePublicContest().schedule;
  const now = useNow();
  const coming = [
    { time: opening, label: t('The contest opens in') },
    { time: deadline, label: t('Uploads close in') },
    { time: friday, label: t('Friday starts in') },
    { time: saturday, label: t('Saturday starts in') },
  ]
    .flatMap(({ time, label }) => (time === null ? [] : [{ label, at: Date.parse(time) }]))
    .filter(({ at }) => at > now)
    .sort((a, b) => a.at - b.at);
  const isClosed = deadline !== null && Date.parse(deadline) <= now;
  if (coming.length === 0 && !isClosed) return null;
  return (
    <ul className="countdown">
      {isClosed && (
        <li>
          <strong>{t('Uploads are closed')}</strong> <time>{formatMoment(deadline, timeZone)}</time>
        </li>
      )}
      {coming.slice(0, nextOnly ? 1 : undefined).map(({ label, at }) => (
        <li key={label}>
          {label} <strong>{formatDuration(at - now)}</strong> <time>{formatMoment(at, timeZone)}</time>
        </li>
      ))}
    </ul>
  );
}
