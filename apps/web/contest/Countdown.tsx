import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { usePublicContest } from './contest.ts';
import { extended, extendedForStage, useOwnExtension } from './extension.ts';
import { nameOf } from './stages.ts';
import { formatDuration, formatMoment, useNow } from './time.ts';

/** A league may have a time for every week. */
const SHOWN = 4;

/** What is coming, soonest first. */
export function Countdown({
  nextOnly = false,
  isTeamPage = false,
}: {
  nextOnly?: boolean;
  isTeamPage?: boolean;
}): ReactNode {
  const { schedule, stages } = usePublicContest();
  const { timeZone, opening } = schedule;
  const extension = useOwnExtension({ isTeamPage });
  const deadline = extended(schedule.deadline, extension);
  const now = useNow();
  const coming = [
    { time: opening, label: t('The contest opens in') },
    { time: deadline, label: t('Uploads close in') },
    ...stages.flatMap((stage) => [
      {
        time: extendedForStage(stage, extension),
        label: t('Uploads for {stage} close in', { stage: nameOf(stage) }),
      },
      { time: stage.startsAt, label: t('{stage} starts in', { stage: nameOf(stage) }) },
    ]),
  ]
    .flatMap(({ time, label }) => (time === null ? [] : [{ label, at: Date.parse(time) }]))
    .filter(({ at }) => at > now)
    .sort((a, b) => a.at - b.at);
  const isClosed = deadline !== null && Date.parse(deadline) <= now;
  if (coming.length === 0 && !isClosed) return null;
  return (
    <ul className="countdown chips">
      {isClosed && (
        <li>
          <strong>{t('Uploads are closed')}</strong> <time>{formatMoment(deadline, timeZone)}</time>
        </li>
      )}
      {coming.slice(0, nextOnly ? 1 : SHOWN).map(({ label, at }) => (
        <li key={label}>
          {label} <strong>{formatDuration(at - now)}</strong> <time>{formatMoment(at, timeZone)}</time>
        </li>
      ))}
    </ul>
  );
}
